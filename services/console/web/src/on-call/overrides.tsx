import type { ReactNode } from 'react';
import type { OnCallOverride, OnCallSchedule } from '#api-types';
import { callApi } from '../api/client.ts';
import { ActionButton } from '../components/action-button.tsx';
import { type FormValues, InputField } from '../components/form.tsx';
import { FormattedTime } from '../components/time.tsx';
import { formatShiftTime } from '../format.ts';
import { onCallLabels } from '../messages/index.ts';

export function AddOverrideButton({ schedule: { team, secondary } }: { schedule: OnCallSchedule }): ReactNode {
  const create = ({ startsAt, ...rest }: FormValues): Promise<unknown> =>
    callApi('POST', '/oncall/overrides', { ...rest, team, startsAt: startsAt && new Date(startsAt).toISOString() });
  return (
    <ActionButton label={onCallLabels.create} title={onCallLabels.createTitle(team)} action={create}>
      <InputField label={onCallLabels.email} name="email" type="email" required />
      {secondary && (
        <label className="field">
          {onCallLabels.level}
          <select name="level">
            <option value="primary">{onCallLabels.primary}</option>
            <option value="secondary">{onCallLabels.secondary}</option>
          </select>
        </label>
      )}
      <InputField label={onCallLabels.startsAt} name="startsAt" type="datetime-local" />
      <InputField label={onCallLabels.duration} name="duration" defaultValue="12h" required />
    </ActionButton>
  );
}

export function OverrideRow({ override }: { override: OnCallOverride }): ReactNode {
  const { id, level, email, startsAt, endsAt, createdBy } = override;
  return (
    <tr>
      <td>{onCallLabels[level]}</td>
      <td className="grow">
        {email} <span className="muted">{onCallLabels.by(createdBy)}</span>
      </td>
      <td>
        <FormattedTime time={startsAt} as={formatShiftTime} />
      </td>
      <td>
        <FormattedTime time={endsAt} as={formatShiftTime} />
      </td>
      <td>
        <ActionButton
          label={onCallLabels.end}
          title={onCallLabels.endTitle}
          action={() => callApi('DELETE', `/oncall/overrides/${id}`)}
        >
          <p>{onCallLabels.endHint(email)}</p>
        </ActionButton>
      </td>
    </tr>
  );
}
