import { useQuery } from '@tanstack/react-query';
import { TriangleAlert, X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { EngineHealth } from '../../shared/api/engine';
import { call } from '../engine/call';
import { queries } from '../engine/queries';
import { attempt } from '../state/feedback';
import { Button, IconButton } from '../ui/Button';
import { useHealth } from './pushes';

const OUTAGES: Record<EngineHealth, string | null> = {
  running: null,
  stalled:
    'Checks of your repos are not answering. A drive may be hanging. Verdicts are hidden until they answer.',
  restarting: 'Checks of your repos have stopped, and are starting again. Verdicts are hidden until then.',
};

export function Notices(): ReactNode {
  const outage = OUTAGES[useHealth(({ health }) => health)];
  const reported = useQuery({ ...queries.status(), select: (status) => status.notices }).data ?? [];
  const notices = outage ? [outage] : reported;
  if (notices.length === 0) return null;
  return (
    <div className="notices amber" role="alert">
      <TriangleAlert className="toned" aria-hidden />
      <div className="grow" tabIndex={0}>
        {notices.map((notice) => (
          <p key={notice}>{notice}</p>
        ))}
      </div>
      {outage ? (
        <Button className="small" onClick={() => attempt(call('system.showLog'))}>
          Show log
        </Button>
      ) : (
        <IconButton label="Dismiss notices" icon={X} onClick={() => attempt(call('notices.dismiss'))} />
      )}
    </div>
  );
}
