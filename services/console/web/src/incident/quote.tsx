import { type ReactNode, useState } from 'react';
import type { Observation, Page } from '#wire';
import { useApi } from '../api/hooks.ts';
import { Dialog } from '../parts/dialog.tsx';
import { Empty } from '../parts/layout.tsx';
import { Loaded } from '../parts/loaded.tsx';
import { diagnosis } from '../words/diagnosis.ts';

interface Props {
  incidentId: string;
  source: string;
  quote: string;
}

/** After a frame, when the dialog is open and has a size. */
function reveal(mark: HTMLElement | null): void {
  requestAnimationFrame(() => mark?.scrollIntoView({ block: 'center' }));
}

function Raw({ incidentId, source, quote }: Props): ReactNode {
  return (
    <Loaded query={useApi<Page<Observation>>(`/incidents/${incidentId}/observations`)}>
      {({ items }) => {
        const text = items.find((one) => one.source === source)?.text;
        if (text === undefined) return <Empty title={diagnosis.notKept} />;
        const at = text.indexOf(quote);
        return (
          <pre className="observation" tabIndex={0}>
            {at < 0 ? text : text.slice(0, at)}
            {at >= 0 && <mark ref={reveal}>{quote}</mark>}
            {at >= 0 && text.slice(at + quote.length)}
          </pre>
        );
      }}
    </Loaded>
  );
}

/** A quote that opens the observation which it was taken from. */
export function Quote(props: Props): ReactNode {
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
          <Raw {...props} />
        </Dialog>
      )}
    </>
  );
}
