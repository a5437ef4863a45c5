import './section.css';
import type { ReactNode } from 'react';

export function Section({
  heading,
  aside,
  children,
}: {
  heading: string;
  aside?: ReactNode;
  children: ReactNode;
}): ReactNode {
  return (
    <div className="section">
      <div className="section-head">
        <h3>{heading}</h3>
        {aside}
      </div>
      {children}
    </div>
  );
}
