// For formats that live in the temp folder, which is shared, and which a reboot may clear.
import type { Problem } from '../../../../shared/handoff';
import type { HandoffFile } from './format';
import { warning } from './parts';

export const copyProblems = ({ foundIn }: HandoffFile): Problem[] =>
  foundIn === 'kept'
    ? [warning('cleared-or-lost', null, 'The file is no longer in the temp folder. This is our copy of it.')]
    : [];
