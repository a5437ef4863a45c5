import type { ReactNode } from 'react';
import type { Detail } from '../../shared/detail';
import { copy } from '../commands/actions';
import { call } from '../engine/call';
import { keys, refetch } from '../engine/queries';
import { attempt } from '../state/feedback';
import { CopyButton } from '../ui/Button';
import { Section } from '../ui/Section';

const MAX_SHOWN_CHARS = 50_000;

async function chooseAgent(agent: string): Promise<void> {
  await call('settings.setPreferences', { agent });
  await Promise.all([refetch(keys.handoffs), refetch(keys.status)]);
}

function AgentChoice({ agents }: { agents: Detail['promptAgents'] }): ReactNode {
  return (
    <select
      className="small"
      aria-label="Word the prompt for"
      value={agents.find(({ isChosen }) => isChosen)?.id}
      onChange={({ target }) => attempt(chooseAgent(target.value))}
    >
      {agents.map(({ id, label }) => (
        <option key={id} value={id}>
          For {label}
        </option>
      ))}
    </select>
  );
}

export function Prompt({ detail }: { detail: Detail }): ReactNode {
  const { id, prompt, promptNote, promptAgents, promptHasSecret, extras } = detail;
  const buttons = extras.map((label, index) => (
    <CopyButton
      key={label}
      copyKey={label}
      className="small"
      onClick={() => copy(label, call('handoff.copyExtra', { id, index }))}
    >
      {label}
    </CopyButton>
  ));
  return (
    <Section
      heading="Prompt"
      aside={promptAgents.length > 0 ? <AgentChoice agents={promptAgents} /> : buttons}
    >
      {prompt === null ? (
        <p className="muted">This handoff cannot be resumed as it is. Its problems say why.</p>
      ) : (
        <pre className="prompt">{prompt.slice(0, MAX_SHOWN_CHARS)}</pre>
      )}
      {(prompt?.length ?? 0) > MAX_SHOWN_CHARS && <p className="note">It goes on, and is copied whole.</p>}
      {promptNote && <p className="note">{promptNote}</p>}
      {promptHasSecret && (
        <p className="note">A secret is masked here. The copy holds it exactly as written.</p>
      )}
    </Section>
  );
}
