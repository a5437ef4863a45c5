// The JSON that scripts rely on. Add fields; never rename or remove one.
import type { Timeline } from '../../shared/history';
import type { LeftBehind } from '../../shared/left-behind';
import type { FullReport, Pending, Report } from '../../shared/reports';

const JSON_VERSION = 1;

export function handoffJson(report: Report): object {
  const { id, format, title, repo, state, supersededBy, nextStep, isLost, ending, resetsAt } = report.row;
  const { session, resumed } = report;
  const limit = ending === 'usage-limit' ? 'usage' : ending === 'context-limit' ? 'context' : null;
  const { verdict, basis, observedAt, branch, head, tree, summary, notes, fix } = report.drift;
  const staleFiles = report.drift.staleFiles.map(({ path, change, to, on, isCited, lines }) => ({
    path,
    change,
    to,
    on,
    isCited,
    lines,
  }));
  return {
    id,
    task: report.row.task,
    format,
    path: report.path,
    title,
    writtenAt: report.writtenAt,
    repo: repo && { name: repo.name, path: repo.path },
    worktree: report.worktree,
    recorded: report.recorded,
    state,
    supersededBy,
    resumed: resumed && { at: resumed.at, agent: resumed.agent?.id ?? null },
    runningAgents: report.running,
    session: session && { ...session, ending, limit, resetsAt },
    hasLostWork: isLost,
    removals: report.removals,
    notKept: report.row.notKept,
    drift: {
      verdict,
      basis,
      observedAt,
      branch,
      head,
      tree,
      summary,
      staleFiles,
      notes,
      fix: fix?.text ?? null,
    },
    looksFinished: report.finished !== null,
    finishedBecause: report.finished,
    parked: report.parked,
    merged: report.mergedInto && { into: report.mergedInto },
    remote: report.remote,
    nextStep,
    openQuestions: report.openQuestions.map(({ text }) => text),
    answers: report.openQuestions.flatMap(({ answer }, index) =>
      answer === null ? [] : { question: index + 1, text: answer },
    ),
    note: report.note,
    isPinned: report.row.isPinned,
    snoozedUntil: report.row.snoozedUntil,
    gates: report.gates.map(({ command, status }) => ({ command, status })),
    problems: report.problems,
    prompt: report.prompt,
  };
}

export const listJson = (reports: Report[]): object => ({
  version: JSON_VERSION,
  handoffs: reports.map(handoffJson),
});

export const leftBehindJson = (worktrees: LeftBehind[]): object => ({
  version: JSON_VERSION,
  leftBehind: worktrees.map(
    ({ repo, worktree, branch, idleSince, uncommittedFiles, unpushedCommits, lastRequest, isHidden }) => ({
      repo: { name: repo.name, path: repo.path },
      worktree,
      branch,
      idleSince,
      uncommittedFiles,
      unpushedCommits,
      lastRequest: lastRequest && { text: lastRequest.text, agent: lastRequest.agent.id },
      isHidden,
    }),
  ),
});

export const statusJson = ({ reports, notKept }: Pending): object => ({ ...listJson(reports), notKept });

export const historyJson = ({ checkpoints, revisions }: Timeline): object => ({
  version: JSON_VERSION,
  checkpoints: checkpoints.map(({ id, at, cause, branch, commit, files, worktree, session }) => ({
    id,
    at,
    cause,
    branch,
    commit,
    files,
    worktree,
    session,
  })),
  revisions: revisions.map(({ at, title, path, dropped }) => ({ at, title, path, dropped })),
});

export function changesJson({ changes, work, workFiles }: FullReport): object {
  const { commits, moreCommits, files, listed, note } = changes;
  return {
    commits,
    moreCommits,
    files,
    listed,
    note,
    work: {
      fate: work.fate,
      at: work.at,
      summary: work.sentence,
      settled: work.settled,
      files: workFiles,
    },
  };
}

export function snapshotJson({ snapshot }: FullReport): object | null {
  return snapshot && { files: snapshot.files, unsaved: snapshot.unsaved, omitted: snapshot.omitted };
}
