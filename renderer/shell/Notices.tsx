import { useQuery } from '@tanstack/react-query';
import { TriangleAlert, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { call } from '../engine/call';
import { queries } from '../engine/queries';
import { attempt } from '../state/feedback';
import { IconButton } from '../ui/Button';

export function Notices(): ReactNode {
  const notices = useQuery({ ...queries.status(), select: (status) => status.notices }).data ?? [];
  if (notices.length === 0) return null;
  return (
    <div className="notices amber" role="alert">
      <TriangleAlert className="toned" aria-hidden />
      <div className="grow" tabIndex={0}>
        {notices.map((notice) => (
          <p key={notice}>{notice}</p>
        ))}
      </div>
      <IconButton label="Dismiss notices" icon={X} onClick={() => attempt(call('desk.dismissNotices'))} />
    </div>
  );
}
