import { lastLines } from '../base/text';
import type { AgentEvent } from '../model/checkpoint';
import { agentNamed } from '.';
import { fieldsIn } from './common/transcript';

const TAIL_BYTES = 8 << 20;

/** Whether the user rewound the session, which was idle after this event. Its transcript shows that with the next request. */
export function wasRewoundAfter({ agent, transcript, at }: AgentEvent): boolean {
  const transcripts = agentNamed(agent)?.transcripts;
  if (!transcripts?.isRewound || !transcript) return false;
  return transcripts.isRewound(lastLines(transcript, TAIL_BYTES).map(fieldsIn), at);
}
