// For formats that live in the temp folder, which is shared, and which a reboot may clear.
import type { Problem } from '../../../../shared/handoff';
import { linkStatOf } from '../../base/files';
import type { HandoffFile } from './format';
import { warning } from './parts';

/** A link there could lead anywhere, so links are not ours either. */
export function isOurs(path: string): boolean {
  const stats = linkStatOf(path);
  return stats !== null && !stats.isSymbolicLink() && stats.uid === (process.getuid?.() ?? stats.uid);
}

export const copyProblems = ({ foundIn }: HandoffFile): Problem[] =>
  foundIn === 'kept'
    ? [
        warning(
          'cleared-or-lost',
          null,
          'It was cleared or lost from the temp folder. This is our copy of it.',
        ),
      ]
    : [];
