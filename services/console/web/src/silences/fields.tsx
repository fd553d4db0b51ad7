import type { ReactNode } from 'react';
import { InputField } from '../components/form.tsx';
import { silenceLabels } from '../messages/index.ts';

export function DurationField({ usual }: { usual: string }): ReactNode {
  return <InputField label={silenceLabels.duration} name="duration" defaultValue={usual} required />;
}

export function SilenceFields(): ReactNode {
  return (
    <>
      <DurationField usual="2h" />
      <InputField label={silenceLabels.comment} name="comment" />
    </>
  );
}
