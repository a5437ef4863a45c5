// Handoffs whose files have left their repos, listed from our copies in case their work left with them.
import { upsert } from '../../../shared/memo';
import { shortDigest } from '../base/digest';
import { linkStatOf } from '../base/files';
import { blank } from '../formats/common/parts';
import type { Handoff } from '../model/handoff';
import type { HandoffCopy } from '../work/checkpoints/handoff-copies';
import type { Found } from './locate/task-folder';

/** The same object each time, which lets its verdict stand. */
const handoffs = new WeakMap<HandoffCopy, Handoff>();

function handoffOf(copy: HandoffCopy): Handoff {
  const {
    format,
    path,
    folder,
    revision,
    subject,
    markKey,
    title,
    writtenAt,
    savedAt,
    branch,
    nextStep,
    document,
  } = copy;
  return upsert(handoffs, copy, () => ({
    ...blank(title),
    ...{ format, path, folder, revision, writtenAt, savedAt, nextStep, document },
    id: shortDigest(path, revision),
    recorded: { branch, commit: null, fingerprint: null },
    foundIn: null,
    isUnreadable: false,
    former: { markKey, subject },
  }));
}

/** A file that exists but is not among `found` may only be out of scope, so it does not count as gone. */
export function formerHandoffs(
  copies: HandoffCopy[],
  found: Found[],
  subjectOf: (found: Found) => string,
): Found[] {
  if (copies.length === 0) return [];
  const paths = new Set(found.map(({ handoff }) => handoff.path));
  const subjects = new Set(found.map(subjectOf));
  return copies
    .filter(({ subject }) => !subjects.has(subject))
    .filter(({ path }) => paths.has(path) || !linkStatOf(path))
    .map((copy) => ({ handoff: handoffOf(copy), named: copy.folder }));
}
