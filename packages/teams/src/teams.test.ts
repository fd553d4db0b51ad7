import { configSchema } from '@dod/config';
import { describe, expect, it } from '@jest/globals';
import {
  findOwningTeam,
  findRoutedTeam,
  findWeeklyPeriodEnd,
  getEnvironment,
  nextTimeInWeeklyPeriod,
} from './index.ts';
import { findOnCallInRota } from './rota.ts';

const config = configSchema.parse({
  clusters: [{ name: 'eu', environment: 'staging', namespaces: { 'dev-*': 'dev', 'dev-billing': 'prod' } }],
  teams: [
    { name: 'platform', namespaces: ['*'], clusters: ['eu'] },
    { name: 'shop', namespaces: ['shop-*'] },
    { name: 'payments', namespaces: ['shop-pay'], matchers: ['team="payments"'] },
    {
      name: 'rota',
      rota: {
        members: ['one@example.com', 'Two@example.com'],
        start: '2027-03-01T09:00:00+08:00',
        overrides: [{ email: 'cover@example.com', starts_at: '2027-03-03T00:00:00Z', ends_at: '2027-03-04T00:00:00Z' }],
      },
    },
  ],
});

describe('ownership', () => {
  it.each([
    ['eu', 'shop-cart', 'shop'],
    ['eu', 'shop-pay', 'payments'],
    ['eu', 'other', 'platform'],
    ['us', 'other', undefined],
    ['eu', null, undefined],
  ])('in %s, %s belongs to %s', (cluster, namespace, team) => {
    expect(findOwningTeam(config, { cluster, namespace })?.name).toBe(team);
  });

  it('lets labels route only what nobody owns', () => {
    expect(findRoutedTeam(config, { cluster: 'eu', namespace: 'shop-cart' }, { team: 'payments' })?.name).toBe('shop');
    expect(findRoutedTeam(config, { cluster: 'eu' }, { team: 'payments' })?.name).toBe('payments');
  });

  it.each([
    ['eu', 'shop', 'staging'],
    ['', 'dev-cart', 'development'],
    ['eu', 'dev-billing', 'production'],
    ['unknown', 'dev-cart', 'production'],
  ])('in %s, %s is %s', (cluster, namespace, environment) => {
    expect(getEnvironment(config, { cluster, namespace })).toBe(environment);
  });
});

describe('onDuty', () => {
  it.each([
    ['2027-03-01T01:00:00Z', 'one@example.com'],
    ['2027-03-03T12:00:00Z', 'cover@example.com'],
    ['2027-03-08T00:59:59Z', 'one@example.com'],
    ['2027-03-08T01:00:00Z', 'two@example.com'],
    ['2027-03-01T00:00:00Z', 'two@example.com'],
  ])('at %s is %s', (at, email) => {
    expect(findOnCallInRota(config.teams[3]!.rota!, 'UTC', new Date(at)).email).toBe(email);
  });
});

describe('periods', () => {
  it('follow the clocks when they change', () => {
    const office = { days: ['mon' as const], from: '09:00', to: '18:00' };
    expect(nextTimeInWeeklyPeriod(office, 'Europe/Berlin', new Date('2027-03-22T17:00:00Z'))).toEqual(
      new Date('2027-03-29T07:00:00Z'),
    );
  });

  it('run past midnight', () => {
    const night = { days: ['sat' as const], from: '22:00', to: '02:00', time_zone: 'Asia/Singapore' };
    expect(findWeeklyPeriodEnd(night, 'UTC', new Date('2027-03-06T17:00:00Z'))).toEqual(
      new Date('2027-03-06T18:00:00Z'),
    );
    expect(findWeeklyPeriodEnd(night, 'UTC', new Date('2027-03-06T18:00:00Z'))).toBeUndefined();
  });
});
