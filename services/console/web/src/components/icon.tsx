import type { ReactNode } from 'react';

const RING = 'M8 1.75a6.25 6.25 0 1 0 0 12.5A6.25 6.25 0 0 0 8 1.75Z';

/** Strokes on a grid of 16 by 16. */
const PATHS = {
  overview: 'M2.5 2.5h4v5h-4zM9.5 2.5h4v3h-4zM9.5 8.5h4v5h-4zM2.5 10.5h4v3h-4z',
  incidents: 'M1.5 8h3l2-5 3 10 2-5h3',
  runs: 'M4.5 2.75v10.5L13 8z',
  ask: 'M2.5 3h11v8H8l-3 2.5V11H2.5z',
  knowledge: 'M8 4C6.5 2.8 4.5 2.6 2 3v9.5c2.5-.4 4.5-.2 6 1 1.5-1.2 3.5-1.4 6-1V3c-2.5-.4-4.5-.2-6 1v9.5',
  silences: 'M4 6.5c0 3-1.5 4.5-1.5 4.5H11M12 8V6a4 4 0 0 0-6.3-3.3M6.5 13.5h3M2 2l12 12',
  onCall: 'M2.5 3.5h11v10h-11zM2.5 6.5h11M5.5 2v3M10.5 2v3',
  audit: 'M3.5 2h9v12h-9zM6 5.5h4M6 8h4M6 10.5h2',
  pause: 'M5.5 3.5v9M10.5 3.5v9',
  language: `${RING}M2 8h12M8 2c-3 3.5-3 8.5 0 12 3-3.5 3-8.5 0-12`,
  theme: 'M13.5 9.5A5.8 5.8 0 0 1 6.5 2.5a5.8 5.8 0 1 0 7 7Z',
  keyboard: 'M1.5 4h13v8h-13zM4.5 6.5h.01M8 6.5h.01M11.5 6.5h.01M5.5 9.5h5',
  leave: 'M6.5 2.5H3v11h3.5M10.5 5l3 3-3 3M13.5 8h-7',
  close: 'M4 4l8 8M12 4l-8 8',
  check: 'M3 8.5l3.5 3.5L13 4.5',
  copy: 'M5.5 5.5h8v8h-8zM10.5 3V2.5h-8v8H3',
  download: 'M8 2.5v8M5 7.5l3 3 3-3M3 13.5h10',
  arrow: 'M2 8h12M10.5 4.5L14 8l-3.5 3.5',
  critical: 'M5.4 1.75h5.2l3.65 3.65v5.2l-3.65 3.65H5.4L1.75 10.6V5.4zM8 5v3.5M8 11h.01',
  warning: 'M8 2l6.5 11.5h-13zM8 6.5v3M8 11.5h.01',
  info: `${RING}M8 7.5V11M8 5h.01`,
};
export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): ReactNode {
  return (
    <svg className="icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

export function IconButton({
  icon,
  label,
  onClick,
}: {
  icon: IconName;
  label: string;
  onClick: () => void;
}): ReactNode {
  return (
    <button type="button" className="plain square" title={label} aria-label={label} onClick={onClick}>
      <Icon name={icon} />
    </button>
  );
}
