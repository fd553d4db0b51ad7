import type { ComponentProps, ReactNode, SyntheticEvent } from 'react';
import { commonLabels } from '../messages/index.ts';

/** The API's limit on what a person writes. */
const MAX_TEXT_LENGTH = 2000;

/** A form's fields by name, trimmed. Those left blank are absent. */
export type FormValues = Partial<Record<string, string>>;

export function createSubmitHandler(
  handle: (fields: FormValues, form: HTMLFormElement) => void,
): (event: SyntheticEvent<HTMLFormElement>) => void {
  return (event) => {
    event.preventDefault();
    const entries = [...new FormData(event.currentTarget)].map(([name, value]) => [name, (value as string).trim()]);
    handle(Object.fromEntries(entries.filter(([, value]) => value)) as FormValues, event.currentTarget);
  };
}

export function InputField({ label, ...input }: { label: string } & ComponentProps<'input'>): ReactNode {
  return (
    <label className="field">
      {label}
      <input autoComplete="off" maxLength={MAX_TEXT_LENGTH} {...input} />
    </label>
  );
}

export function TextAreaField({ label, ...input }: { label: string } & ComponentProps<'textarea'>): ReactNode {
  return (
    <label className="field">
      {label}
      <textarea rows={3} maxLength={MAX_TEXT_LENGTH} {...input} />
    </label>
  );
}

export function ReasonField(): ReactNode {
  return <InputField label={commonLabels.reason} name="reason" />;
}
