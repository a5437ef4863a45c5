import './callout.css';
import { CircleAlert, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';

export function Warnings({ warnings }: { warnings: string[] }): ReactNode {
  return warnings.map((warning) => (
    <p key={warning} className="callout amber">
      <TriangleAlert aria-hidden />
      <span className="grow">{warning}</span>
    </p>
  ));
}

export function Failure({ text }: { text: string }): ReactNode {
  return (
    <p className="callout red" role="alert">
      <CircleAlert aria-hidden />
      <span className="grow">{text}</span>
    </p>
  );
}
