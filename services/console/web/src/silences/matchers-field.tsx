import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import type { SilencePreview } from '#api-types';
import { callApi } from '../api/client.ts';
import { useDebounced } from '../components/filters.tsx';
import { TextAreaField } from '../components/form.tsx';
import { formatNumber } from '../format.ts';
import { silenceLabels } from '../messages/index.ts';

export const splitLines = (text: string): string[] => text.trim().split(/\s*\n\s*/);

function Preview({ matchers }: { matchers: string }): ReactNode {
  const { data, error } = useQuery({
    queryKey: ['/silences/preview', matchers],
    queryFn: ({ signal }) =>
      callApi<SilencePreview>('POST', '/silences/preview', { matchers: splitLines(matchers) }, signal),
  });
  if (!data) return error && <p className="muted">{error.message}</p>;
  const { total, firing, items } = data;
  return (
    <>
      <p className={total === 0 ? 'notice warn' : 'notice'}>
        {total === 0 ? silenceLabels.matchesNone : silenceLabels.matches(formatNumber(total), formatNumber(firing))}
      </p>
      {items.map(({ name, incidentId, labels }, index) => (
        <p key={index} className="muted">
          {[incidentId, name, labels.namespace, labels.pod ?? labels.instance].filter(Boolean).join(' · ')}
        </p>
      ))}
      {total > items.length && <p className="muted">{silenceLabels.more(formatNumber(total - items.length))}</p>}
    </>
  );
}

/** The matchers of a new silence, and the alerts that they match now. */
export function MatchersField(): ReactNode {
  const field = useRef<HTMLTextAreaElement>(null);
  const [typed, setTyped] = useState('');
  // The dialog may have put back what was typed before.
  useEffect(() => setTyped(field.current?.value ?? ''), []);
  const matchers = useDebounced(typed.trim());
  return (
    <>
      <TextAreaField
        ref={field}
        label={silenceLabels.matchers}
        name="matchers"
        placeholder={'namespace="shop"\nalertname=~"Kube.*"'}
        spellCheck={false}
        required
        onChange={({ target }) => setTyped(target.value)}
      />
      <div className="stack tight" role="status">
        {matchers && <Preview matchers={matchers} />}
      </div>
    </>
  );
}
