import type { ReactNode } from 'react';
import type { Detail } from '../../shared/detail';
import { copy } from '../commands/actions';
import { setPreference } from '../commands/settings';
import { call } from '../engine/call';
import { CopyButton } from '../ui/Button';
import { Section } from '../ui/Section';

const MAX_SHOWN_CHARS = 50_000;

function AgentChoice({ agents }: { agents: Detail['promptAgents'] }): ReactNode {
  const from = agents.find(({ isChosen }) => isChosen)?.id ?? '';
  return (
    <select
      className="small"
      aria-label="Word the prompt for"
      value={from}
      onChange={({ target }) =>
        void setPreference('agent', { from, to: target.value, label: 'Word the prompt for' })
      }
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
        <p className="muted">This handoff has no prompt. The Problems tab says why.</p>
      ) : (
        <pre className="prompt">{prompt.slice(0, MAX_SHOWN_CHARS)}</pre>
      )}
      {(prompt?.length ?? 0) > MAX_SHOWN_CHARS && (
        <p className="note">The prompt is longer than this, and is copied whole.</p>
      )}
      {promptNote && <p className="note">{promptNote}</p>}
      {promptHasSecret && (
        <p className="note">A secret is masked here. The copy holds it exactly as written.</p>
      )}
    </Section>
  );
}
