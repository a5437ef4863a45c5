import { agentmemory } from './agentmemory';
import { gsd } from './gsd';
import { handoffFile } from './handoff-file';
import { hyperflow } from './hyperflow';
import { markdown } from './markdown';
import { mstack } from './mstack';
import { composeMstack } from './mstack/compose';
import { parseMstack } from './mstack/parse';
import type { Source } from './format';
import { subagentMcp } from './subagent-mcp';

/** The first source that claims a file reads it. */
export const SOURCES: Source[] = [handoffFile, hyperflow, subagentMcp, gsd, mstack, markdown, agentmemory];

/** Reads a file that the user names and no source claims. */
export const FALLBACK_SOURCE: Source = markdown;

/** The format that new handoffs are written in. */
export const WRITER = { compose: composeMstack, parse: parseMstack };

export function sourceOf({ format }: { format: string }): Source {
  return SOURCES.find((source) => source.format === format) ?? FALLBACK_SOURCE;
}

export const isHandoffPath = (repoPath: string): boolean =>
  SOURCES.some((source) => source.ownsRepoPath?.(repoPath));
