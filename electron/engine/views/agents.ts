// The agents that a handoff has had to do with.
import type { Resumption, SessionView } from '../../../shared/agents';
import type { Desk } from '../desk/desk';
import { agentNamed, agentOf } from '../model/agent';
import type { Entry } from '../tasks/entry';

export const sessionOf = ({ handoff: { session }, placement }: Entry): SessionView | null =>
  session ? { agent: agentOf(session.agent), id: session.id, canResume: !placement.restoration } : null;

export function resumptionOf({ mark }: Entry): Resumption | null {
  const at = mark?.launch?.at ?? mark?.resumedAt;
  const agent = agentNamed(mark?.launch?.agent);
  return at ? { at, agent: agent && agentOf(agent) } : null;
}

export const runningNames = (desk: Desk, entry: Entry): string | null =>
  desk
    .agentsAt(entry)
    .map((id) => agentOf(id).label)
    .join(' and ') || null;
