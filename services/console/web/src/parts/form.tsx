import type { ComponentProps, ReactNode, SyntheticEvent } from 'react';
import { shell } from '../words/shell.ts';

/** The API's limit on what a person writes. */
const LONGEST_TEXT = 2000;

/** A form's fields by name, trimmed. Those left blank are absent. */
export type Fields = Partial<Record<string, string>>;

export function submitted(
  handle: (fields: Fields, form: HTMLFormElement) => void,
): (event: SyntheticEvent<HTMLFormElement>) => void {
  return (event) => {
    event.preventDefault();
    const entries = [...new FormData(event.currentTarget)].map(([name, value]) => [name, (value as string).trim()]);
    handle(Object.fromEntries(entries.filter(([, value]) => value)) as Fields, event.currentTarget);
  };
}

export function Field({ label, ...input }: { label: string } & ComponentProps<'input'>): ReactNode {
  return (
    <label className="field">
      {label}
      <input autoComplete="off" maxLength={LONGEST_TEXT} {...input} />
    </label>
  );
}

export function TextField({ label, ...input }: { label: string } & ComponentProps<'textarea'>): ReactNode {
  return (
    <label className="field">
      {label}
      <textarea rows={3} maxLength={LONGEST_TEXT} {...input} />
    </label>
  );
}

export function ReasonField(): ReactNode {
  return <Field label={shell.reason} name="reason" />;
}
