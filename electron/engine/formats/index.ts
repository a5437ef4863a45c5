import type { Carried } from '../model/continuation';
import type { Handoff } from '../model/handoff';
import { agentmemory } from './agentmemory';
import type { FileFormat, Format } from './common/format';
import { carryFreeText } from './common/free-text/carry';
import { isYaml } from './common/free-text/note';
import { compoundEngineering } from './compound-engineering';
import { gsd } from './gsd';
import { gstack } from './gstack';
import { handoffFile } from './handoff-file';
import { hyperflow } from './hyperflow';
import { markdown } from './markdown';
import { mstack } from './mstack';
import { session } from './session';
import { subagentMcp } from './subagent-mcp';
import { tempNote } from './temp-note';

export { WRITER } from './mstack/write';

/** A loose file goes to the first that sniffs it. */
export const FORMATS: Format[] = [
  session,
  handoffFile,
  hyperflow,
  subagentMcp,
  gsd,
  gstack,
  compoundEngineering,
  mstack,
  markdown,
  tempNote,
  agentmemory,
];

export const fileFormats = (formats: Format[] = FORMATS): FileFormat[] =>
  formats.filter((format) => format.kind === 'files');

/** Reads a file that the user names and no format sniffs. */
export const FALLBACK_FORMAT: FileFormat = markdown;

export const SESSION_FORMAT: FileFormat = session;

/** That of the notes which a turn's hook catches. */
export const TEMP_FORMAT: FileFormat = tempNote;

export const formatOf = ({ format }: { format: string }): Format =>
  FORMATS.find(({ id }) => id === format) ?? FALLBACK_FORMAT;

export const carriedOf = (handoff: Handoff, isBrief = false): Carried => ({
  goal: '',
  decisions: '',
  gotchas: '',
  ...(formatOf(handoff).carry?.(handoff, isBrief) ?? carryFreeText(handoff.document, isYaml(handoff.path))),
});

/** Null for a server's handoff. */
export function fileFormatOf(handoff: { format: string }): FileFormat | null {
  const format = formatOf(handoff);
  return format.kind === 'files' ? format : null;
}
