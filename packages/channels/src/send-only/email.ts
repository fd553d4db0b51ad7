import type { Config } from '@dod/config';
import { errorMessage, MINUTE_MS, openTcpConnection } from '@dod/runtime';
import { type ChatClient, ChatError, createRateLimit } from '../chat-client.ts';
import { insertMentionedNames } from './neutralize-markup.ts';

type EmailSettings = Config['email'][number];
type Transporter = ReturnType<typeof import('nodemailer').createTransport>;

const LOOPBACK = /^(?:localhost|127(?:\.\d+){3}|::1)$/i;
/** The library's codes for an address or a message that the server turned down. */
const MESSAGE_ERRORS = ['EENVELOPE', 'EMESSAGE'];
const LOGIN_REQUIRED = 530;

async function openTransport(settings: EmailSettings, signal: AbortSignal): Promise<Transporter> {
  const { host, port, username: user, password: pass } = settings;
  const tls = settings.tls ?? (port === 465 ? 'implicit' : LOOPBACK.test(host) ? 'none' : 'starttls');
  const { createTransport } = await import('nodemailer');
  return createTransport({
    host,
    port,
    secure: tls === 'implicit',
    requireTLS: tls === 'starttls',
    ignoreTLS: tls === 'none',
    auth: user ? { user, pass } : undefined,
    // The socket is made here so that the signal can end it, and a proxy can carry it.
    getSocket(_options, callback) {
      openTcpConnection(host, port, signal).then((connection) => callback(null, { connection }), callback);
    },
  });
}

/** Only a 5xx for the message or its addresses is final. A failed login is retried, so that mail goes out once it is fixed. */
function toChatError(error: unknown): ChatError {
  const { code, responseCode = 0 } = Object(error);
  const isFinal = MESSAGE_ERRORS.includes(code) && responseCode >= 500 && responseCode !== LOGIN_REQUIRED;
  return new ChatError(isFinal ? 'refused' : 'away', `The mail server did not take it: ${errorMessage(error)}`);
}

/** Sends plain text, whose first line is the subject. A message counts as delivered once one address is accepted. */
export function createEmailClient(
  settings: EmailSettings,
): ChatClient & { check(signal: AbortSignal): Promise<unknown> } {
  return {
    check: async (signal) => (await openTransport(settings, signal)).verify(),
    // Exchange Online takes 30 messages a minute.
    sendLimits: () => [createRateLimit('send', 30, MINUTE_MS, 0.5)],
    async sendText(_to, message, signal) {
      const addresses = new Set([...settings.to, ...(message.mentions ?? [])]);
      const mail = {
        from: { name: 'dod-agent', address: settings.from },
        to: [...addresses].map((address) => ({ name: '', address })),
        subject: message.text.split('\n', 1)[0],
        text: insertMentionedNames(message),
        headers: { 'Auto-Submitted': 'auto-generated' },
      };
      await (await openTransport(settings, signal)).sendMail(mail).catch((error: unknown) => {
        throw toChatError(error);
      });
    },
  };
}
