import type { ReactNode } from 'react';
import { Field } from '../parts/form.tsx';
import { silences } from '../words/silences.ts';

export function DurationField({ usual }: { usual: string }): ReactNode {
  return <Field label={silences.duration} name="duration" defaultValue={usual} required />;
}

export function SilenceFields(): ReactNode {
  return (
    <>
      <DurationField usual="2h" />
      <Field label={silences.comment} name="comment" />
    </>
  );
}
