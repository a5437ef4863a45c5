// Most indexes hold no submodule and no conflict. Seeing that in the file saves a git call for each.
import { join } from 'node:path';
import { entriesOf, orNull, readRegular, statOf } from '../base/files';
import { stampOf } from '../base/stamps';

/** False is certain. True means that git has to be asked. */
interface IndexHints {
  mayHaveSubmodules: boolean;
  mayHaveConflicts: boolean;
}

const UNSURE: IndexHints = { mayHaveSubmodules: true, mayHaveConflicts: true };
const MAX_BYTES = 64 << 20;
const LARGE_BYTES = 256 << 10;
const HEADER_BYTES = 12;
/** Offsets within an entry, where ids are SHA-1. */
const [MODE_AT, FLAGS_AT, NAME_AT] = [24, 60, 62];
const GITLINK = 0o160000;
const [NAME_LENGTH, STAGE, HAS_MORE_FLAGS] = [0x0fff, 0x3000, 0x4000];

/** Gives up at a name of another length than its entry states, as with longer ids or a damaged file. */
function scan(bytes: Buffer): IndexHints {
  const version = bytes.readUInt32BE(4);
  if (bytes.toString('latin1', 0, 4) !== 'DIRC' || version < 2 || version > 4) return UNSURE;
  const hints = { mayHaveSubmodules: false, mayHaveConflicts: false };
  let [at, length] = [HEADER_BYTES, 0];
  for (let left = bytes.readUInt32BE(8); left > 0; left--) {
    const flags = bytes.readUInt16BE(at + FLAGS_AT);
    hints.mayHaveSubmodules ||= bytes.readUInt32BE(at + MODE_AT) === GITLINK;
    hints.mayHaveConflicts ||= (flags & STAGE) !== 0;
    let name = at + NAME_AT + (flags & HAS_MORE_FLAGS ? 2 : 0);
    // Version 4 says how much to drop from the end of the last name, seven bits to a byte, and gives what follows.
    let dropped = version === 4 ? -1 : length;
    for (let goesOn = version === 4; goesOn; name++) {
      dropped = (dropped + 1) * 128 + (bytes.readUInt8(name) & 0x7f);
      goesOn = bytes.readUInt8(name) > 0x7f;
    }
    const end = bytes.indexOf(0, name);
    length += end - name - dropped;
    if (end < 0 || length !== (flags & NAME_LENGTH)) return UNSURE;
    at = version === 4 ? end + 1 : at + ((end - at + 8) & ~7);
  }
  return hints;
}

/** By git folder. Only large indexes are worth it. */
const known = new Map<string, { stamp: string; hints: IndexHints }>();

export function peekAtIndex(gitDir: string): IndexHints {
  const path = join(gitDir, 'index');
  const stats = statOf(path);
  // A split index keeps most of its entries in another file.
  if (!stats || entriesOf(gitDir).some(({ name }) => name.startsWith('sharedindex.'))) return UNSURE;
  const stamp = stampOf(stats);
  const last = known.get(gitDir);
  if (last?.stamp === stamp) return last.hints;
  const hints = orNull(() => scan(readRegular(path, MAX_BYTES, { stats }))) ?? UNSURE;
  if (stats.size >= LARGE_BYTES) known.set(gitDir, { stamp, hints });
  return hints;
}
