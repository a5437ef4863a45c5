import './transfer.css';
import { CircleAlert, TriangleAlert } from 'lucide-react';
import { Fragment, type ReactNode } from 'react';
import type { Fact } from '../../shared/transfer';

/** `beside` gives what stands at the end of a fact's line, and `below` what follows it. */
export function Facts({
  facts,
  beside = {},
  below = {},
}: {
  facts: Fact[];
  beside?: Record<string, ReactNode>;
  below?: Record<string, ReactNode>;
}): ReactNode {
  return (
    <dl className="facts">
      {facts.map(({ label, text }) => (
        <Fragment key={label}>
          <dt>{label}</dt>
          <dd>
            <div className="fact">
              <span className="grow">{text}</span>
              {beside[label]}
            </div>
            {below[label]}
          </dd>
        </Fragment>
      ))}
    </dl>
  );
}

export function Warnings({ warnings }: { warnings: string[] }): ReactNode {
  return warnings.map((warning) => (
    <p key={warning} className="callout amber">
      <TriangleAlert aria-hidden />
      <span className="grow">{warning}</span>
    </p>
  ));
}

export function Problem({ text }: { text: string }): ReactNode {
  return (
    <p className="callout red" role="alert">
      <CircleAlert aria-hidden />
      <span className="grow">{text}</span>
    </p>
  );
}
