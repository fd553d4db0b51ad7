import { type ReactNode, useSyncExternalStore } from 'react';
import { serverNow } from '../api/server-time.ts';
import { exact, fromNow } from '../words/format.ts';

const ticks = new EventTarget();
setInterval(() => ticks.dispatchEvent(new Event('tick')), 1000);

function onTick(listener: () => void): () => void {
  ticks.addEventListener('tick', listener);
  return () => ticks.removeEventListener('tick', listener);
}

export function Time({ time, as }: { time: string; as: (time: string) => string }): ReactNode {
  return (
    <time dateTime={time} title={exact(time)}>
      {as(time)}
    </time>
  );
}

/** How long ago, or how soon. It is drawn again only when its text changes. */
export function Ago({ time }: { time: string }): ReactNode {
  const text = useSyncExternalStore(onTick, () => fromNow(time, Math.ceil(serverNow() / 1000) * 1000));
  return <Time time={time} as={() => text} />;
}
