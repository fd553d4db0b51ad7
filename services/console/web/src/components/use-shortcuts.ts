import { useEffect, useEffectEvent } from 'react';

const SEQUENCE_MS = 1500;

let prefixUntil = 0;
let pressed = '';

// Runs before the listeners of useShortcuts, and works out the key sequence once for all of them.
addEventListener(
  'keydown',
  ({ key, target, ctrlKey, metaKey, altKey, timeStamp }) => {
    const isTyping = (target as Element).matches('input:not([type=checkbox]), textarea, select');
    const isOurs = !(isTyping || ctrlKey || metaKey || altKey || document.querySelector('dialog[open]'));
    pressed = isOurs ? `${timeStamp < prefixUntil ? 'g ' : ''}${key}` : '';
    prefixUntil = pressed === 'g' ? timeStamp + SEQUENCE_MS : 0;
  },
  { capture: true },
);

/** Shortcuts, by key or by `g` and a key. None applies while a person types or a dialog is open. */
export function useShortcuts(handlers: Record<string, () => void>): void {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const handler = handlers[pressed];
    if (!handler) return;
    event.preventDefault();
    handler();
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => onKey(event);
    addEventListener('keydown', listener);
    return () => removeEventListener('keydown', listener);
  }, []);
}
