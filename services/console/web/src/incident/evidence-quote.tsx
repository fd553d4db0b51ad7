import { type ReactNode, useState } from 'react';
import type { Observation, Page } from '#api-types';
import { useApiQuery } from '../api/hooks.ts';
import { Dialog } from '../components/dialog.tsx';
import { EmptyState } from '../components/layout.tsx';
import { QueryBoundary } from '../components/query-boundary.tsx';
import { diagnosisLabels } from '../messages/index.ts';

interface Props {
  incidentId: string;
  source: string;
  /** The observation to open, where that is not `source`. */
  storedAs?: string;
  quote: string;
}

/** After a frame, when the dialog is open and has a size. */
function scrollToMark(mark: HTMLElement | null): void {
  requestAnimationFrame(() => mark?.scrollIntoView({ block: 'center' }));
}

function ObservationText({ incidentId, source, storedAs = source, quote }: Props): ReactNode {
  return (
    <QueryBoundary query={useApiQuery<Page<Observation>>(`/incidents/${incidentId}/observations`)}>
      {({ items }) => {
        const text = items.find((one) => one.source === storedAs)?.text;
        if (text === undefined) return <EmptyState title={diagnosisLabels.notKept} />;
        const at = text.indexOf(quote);
        return (
          <pre className="observation" tabIndex={0}>
            {at < 0 ? text : text.slice(0, at)}
            {at >= 0 && <mark ref={scrollToMark}>{quote}</mark>}
            {at >= 0 && text.slice(at + quote.length)}
          </pre>
        );
      }}
    </QueryBoundary>
  );
}

/** A quote that opens the observation which it was taken from. */
export function EvidenceQuote(props: Props): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const { source, quote } = props;
  return (
    <>
      <button type="button" className="quote" aria-haspopup="dialog" onClick={() => setOpen(true)}>
        <code>{quote}</code>
        {source !== quote && <small>{source}</small>}
      </button>
      {isOpen && (
        <Dialog title={source} wide onClose={() => setOpen(false)}>
          <ObservationText {...props} />
        </Dialog>
      )}
    </>
  );
}
