import { orNull } from '../base/files';
import { isRecord } from '../base/json';
import { lastLines } from '../base/text';
import type { AgentEvent } from '../model/checkpoint';
import { agentNamed } from '.';

const TAIL_BYTES = 8 << 20;

/** Whether the user rewound the session, which was idle after this event. Its transcript shows that with the next request. */
export function wasRewoundAfter({ agent, transcript, at }: AgentEvent): boolean {
  const transcripts = agentNamed(agent)?.transcripts;
  if (!transcripts?.isRewound || !transcript) return false;
  const records = lastLines(transcript, TAIL_BYTES).map((line) =>
    orNull((): unknown => JSON.parse(line.toString())),
  );
  return transcripts.isRewound(records.filter(isRecord), at);
}
