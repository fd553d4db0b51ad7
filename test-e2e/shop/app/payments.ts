import { setTimeout as sleep } from 'node:timers/promises';
import { BUGGY_VERSIONS } from '../releases.ts';
import { callService } from './clients.ts';
import { logfmtLog } from './log.ts';
import { serve, VERSION } from './server.ts';

const { env } = process;

export function startPayments(): void {
  serve('payments', logfmtLog(), (routes) => {
    routes.post('/charges', async ({ body: { channel, card, amount } }, response) => {
      // BigInt refuses the fraction that the fee leaves.
      const addsFee = VERSION === BUGGY_VERSIONS.payments.breaksWallet && channel === 'wallet';
      const cents = String(BigInt(addsFee ? amount * 1.0125 : amount));
      await sleep(Number(env.FRAUD_CHECK_MS));
      const headers = { 'x-api-key': env.ACQUIRER_KEY!, 'x-card': card };
      response.json(await callService(`${env.ACQUIRER_URL}/v1/${channel}`, { cents }, headers));
    });
  });
}
