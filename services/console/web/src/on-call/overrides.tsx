import type { ReactNode } from 'react';
import type { OnCallOverride, OnCallSchedule } from '#api-types';
import { callApi } from '../api/client.ts';
import { ActionButton } from '../components/action-button.tsx';
import { type FormValues, InputField } from '../components/form.tsx';
import { Time } from '../components/time.tsx';
import { formatShiftTime } from '../format.ts';
import { onCallText } from '../messages/index.ts';

export function AddOverrideButton({ schedule: { team, secondary } }: { schedule: OnCallSchedule }): ReactNode {
  const create = ({ startsAt, ...rest }: FormValues): Promise<unknown> =>
    callApi('POST', '/oncall/overrides', { ...rest, team, startsAt: startsAt && new Date(startsAt).toISOString() });
  return (
    <ActionButton label={onCallText.create} title={onCallText.createTitle(team)} action={create}>
      <InputField label={onCallText.email} name="email" type="email" required />
      {secondary && (
        <label className="field">
          {onCallText.level}
          <select name="level">
            <option value="primary">{onCallText.primary}</option>
            <option value="secondary">{onCallText.secondary}</option>
          </select>
        </label>
      )}
      <InputField label={onCallText.startsAt} name="startsAt" type="datetime-local" />
      <InputField label={onCallText.duration} name="duration" defaultValue="12h" required />
    </ActionButton>
  );
}

export function OverrideRow({ override }: { override: OnCallOverride }): ReactNode {
  const { id, level, email, startsAt, endsAt, createdBy } = override;
  return (
    <tr>
      <td>{onCallText[level]}</td>
      <td className="grow">
        {email} <span className="muted">{onCallText.by(createdBy)}</span>
      </td>
      <td>
        <Time time={startsAt} as={formatShiftTime} />
      </td>
      <td>
        <Time time={endsAt} as={formatShiftTime} />
      </td>
      <td>
        <ActionButton
          label={onCallText.end}
          title={onCallText.endTitle}
          action={() => callApi('DELETE', `/oncall/overrides/${id}`)}
        >
          <p>{onCallText.endHint(email)}</p>
        </ActionButton>
      </td>
    </tr>
  );
}
