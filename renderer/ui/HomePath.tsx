import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { queries } from '../engine/queries';

export function useShortPath(): (path: string) => string {
  const home = useQuery({ ...queries.status(), select: (status) => status.home }).data;
  return (path) =>
    home && path.startsWith(home) && /^[\\/]?$/.test(path.charAt(home.length))
      ? `~${path.slice(home.length)}`
      : path;
}

export function HomePath({ path, className = '' }: { path: string; className?: string }): ReactNode {
  return (
    <span className={`truncate ${className}`} title={path}>
      {useShortPath()(path)}
    </span>
  );
}
