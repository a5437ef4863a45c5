import type { Detail } from '../../../shared/detail';
import { gatesAfter } from '../../../shared/verdict';
import { holdsSecret } from '../../common/secrets';
import { AGENTS, labelled } from '../agents';
import { badgeOf, finishOf, isCleanRebase } from '../check/standing';
import type { Desk } from '../desk/desk';
import { trashFilesOf } from '../desk/trash';
import {
  anyWorktreeOf,
  noteOf,
  questionsOf,
  readablePathOf,
  recordedOf,
  worktreeRootOf,
} from '../tasks/entry';
import { resumptionOf, sessionOf } from './agents';
import { audienceOf, dependsOnAgent, promptOf } from './prompt';
import { problemsOf } from './row';
import { branchNewsOf, driftViewOf, whereaboutsOf, whyNotAccept } from './standing';
import { ANSWERS_LEFT_OUT } from './wording/prompt';
import { checkpointToRescue, lossViewOf, snapshotViewOf, workOf } from './work';

export function detailOf(desk: Desk, id: string): Detail {
  const entry = desk.entry(id);
  const { handoff } = entry;
  const last = desk.results.of(entry);
  const check = last?.isOutdated ? null : last;
  const snapshot = desk.snapshotOf(entry);
  const isOver = entry.state === 'done' || finishOf(last) !== null;
  const gates = isOver ? [] : gatesAfter(handoff.gates, check?.drift.verdict ?? 'checking');
  const audience = audienceOf(desk.preferences.agent);
  const prompt = promptOf(entry, check, audience);
  return {
    id,
    path: readablePathOf(entry),
    worktree: worktreeRootOf(entry),
    recorded:
      check?.baseline.tree.kind === 'observed'
        ? {
            ...handoff.recorded,
            branch: entry.whereabouts.restoration?.branches?.recorded ?? check.baseline.branch,
            commit: check.baseline.commit,
          }
        : recordedOf(entry),
    drift: check && driftViewOf(check, gates),
    work: check?.work ? workOf(entry, check) : null,
    whereabouts: whereaboutsOf(entry),
    branchNews: branchNewsOf(check),
    uncommitted:
      check?.work?.fate === 'none' ? 0 : (snapshot?.files.length ?? handoff.listedPaths?.length) || null,
    loss: lossViewOf(desk, entry, check),
    snapshot: snapshotViewOf(checkpointToRescue(desk, entry, check), desk.store),
    isKept: entry.kept !== null,
    canAccept:
      check !== null &&
      (['needs-decision', 'deleted'].includes(badgeOf(check)) || isCleanRebase(check)) &&
      whyNotAccept(check) === null,
    session: sessionOf(entry),
    resumed: resumptionOf(entry),
    openQuestions: questionsOf(entry).filter(({ answer }) => answer !== null || !isOver),
    note: noteOf(entry),
    nextStep: handoff.nextStep,
    gates,
    problems: problemsOf(entry, last),
    document: { text: handoff.document, isMarkdown: !handoff.isPlainText },
    prompt: prompt?.text ?? null,
    promptNote: prompt?.note ?? null,
    answersWarning: prompt?.leavesOutAnswers ? ANSWERS_LEFT_OUT : null,
    promptAgents: dependsOnAgent(entry)
      ? AGENTS.map((agent) => ({ ...labelled(agent), isChosen: agent === audience.agent }))
      : [],
    promptHasSecret: prompt !== null && holdsSecret(prompt.text),
    extras: handoff.extras?.map(({ label }) => label) ?? [],
    canTransfer:
      anyWorktreeOf(entry) !== null &&
      !handoff.guards &&
      !handoff.isUnreadable &&
      check?.drift.head !== 'missing',
    canHide: handoff.path !== null && !entry.kept,
    canTrash: trashFilesOf(entry).length > 0,
  };
}
