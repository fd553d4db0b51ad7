import { type ReactNode, useSyncExternalStore } from 'react';
import { serverNow } from '../api/server-time.ts';
import { formatFullDateTime, formatRelativeTime } from '../format.ts';

const ticks = new EventTarget();
setInterval(() => ticks.dispatchEvent(new Event('tick')), 1000);

function onTick(listener: () => void): () => void {
  ticks.addEventListener('tick', listener);
  return () => ticks.removeEventListener('tick', listener);
}

export function FormattedTime({ time, as }: { time: string; as: (time: string) => string }): ReactNode {
  return (
    <time dateTime={time} title={formatFullDateTime(time)}>
      {as(time)}
    </time>
  );
}

/** How long ago, or how soon. It is drawn again only when its text changes. */
export function RelativeTime({ time }: { time: string }): ReactNode {
  const text = useSyncExternalStore(onTick, () => formatRelativeTime(time, Math.ceil(serverNow() / 1000) * 1000));
  return <FormattedTime time={time} as={() => text} />;
}
