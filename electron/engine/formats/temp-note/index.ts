// Plain handoffs in the temp folder. They name no repo, so the session that wrote one has to.
import { tmpdir } from 'node:os';
import { dirname } from 'node:path';
import { dataFolder, isInside } from '../../../common/paths';
import { TRANSCRIPT_AGENTS } from '../../agents';
import type { EventOf } from '../../agents/common/transcript';
import { readEnds, REACH } from '../../agents/sessions/ends';
import {
  isOurs,
  looksLikeTempNote,
  systemTemp,
  TEMP_NOTE_NAME,
  transcriptsFor,
  writingOf,
} from '../../agents/temp-notes';
import { isFolder, orNull, realPath } from '../../base/files';
import { readHandoffBytes } from '../../base/text';
import { DAY_MS } from '../../base/time';
import type { Parsed } from '../../model/handoff';
import type { FileFormat, HandoffFile, Location } from '../common/format';
import { readNote } from '../common/free-text/note';
import { readOutline } from '../common/free-text/outline';
import { describeOutline } from '../common/free-text/overview';
import { plainPrompt } from '../common/prompts';
import { isLookalike } from '../markdown/lookalikes';

const NAMES = '*.{md,md.??????*}';

function writerOf({ path, savedAt, watch }: HandoffFile): EventOf<'session'> | null {
  const inUse = transcriptsFor(path, savedAt);
  for (const { path: transcript, transcripts, isNamed } of inUse) {
    const found =
      writingOf(path, transcript, transcripts) ??
      (isNamed
        ? readEnds(transcript, transcripts.eventsOf, REACH.row).findLast((event) => event.kind === 'session')
        : null);
    if (found?.folder) return found;
  }
  // Its session may be yet to tell of it.
  for (const each of Date.now() - savedAt < DAY_MS ? inUse : []) watch(each.path);
  return null;
}

function parse(file: HandoffFile): Parsed {
  const { path, foundIn } = file;
  const note = readNote(file);
  const { parsed } = note;
  const isNote = !isLookalike(path, note);
  const writer = isNote && isOurs(path) && !isInside(path, realPath(dataFolder())) ? writerOf(file) : null;
  const { recorded } = parsed;
  return {
    ...parsed,
    folder: writer?.folder ?? null,
    ...(writer?.branch &&
      !recorded.branch && {
        recorded: { ...recorded, branch: writer.branch },
        branchSeenAt: writer.branchSeenAt,
      }),
    // Beyond the user's own temp folder, only a session vouches for it.
    isNoHandoff: !isNote || (foundIn === 'temp' && !writer && dirname(path) !== realPath(tmpdir())),
  };
}

const inTemp = (glob: string): Location[] =>
  [undefined, systemTemp].map((start) => ({
    anchor: 'temp',
    glob,
    start,
    isShared: true,
    isDoubtful: true,
    watchedNames: TEMP_NOTE_NAME,
  }));

export const tempNote: FileFormat = {
  kind: 'files',
  id: 'temp-note',
  label: 'Temp folder',
  where: 'Markdown handoffs in the temp folder and in Claude Code’s scratchpads, which a reboot may clear',
  locations: [
    NAMES,
    ...TRANSCRIPT_AGENTS.flatMap(({ transcripts: { scratchpad } }) =>
      scratchpad ? `${scratchpad.glob}/${NAMES}` : [],
    ),
  ].flatMap(inTemp),
  sniff: () => false,
  parse,
  select: (matches) =>
    matches.filter(
      (path) =>
        TEMP_NOTE_NAME.test(path) &&
        isOurs(path) &&
        looksLikeTempNote(
          path,
          orNull(() => readHandoffBytes(path)),
        ) &&
        !isFolder(path),
    ),
  prompt: plainPrompt,
  describe: ({ document }) => describeOutline(readOutline(document, false)),
};
