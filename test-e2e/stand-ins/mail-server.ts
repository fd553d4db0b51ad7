import { once } from 'node:events';
import { buffer } from 'node:stream/consumers';
import PostalMime from 'postal-mime';
import { SMTPServer } from 'smtp-server';

const failure = (responseCode: number, message: string) => Object.assign(new Error(message), { responseCode });

/** A real SMTP server, which asks for a login and has no mailbox for `gone@`. `options` are those of the library. */
export async function startMailServer(options: object = {}) {
  const login = { username: 'dod', password: 'test-password' };
  const mails: { recipients: string[]; subject?: string; text?: string; html?: string }[] = [];
  let isBusy = false;
  const server = new SMTPServer({
    disableReverseLookup: true,
    allowInsecureAuth: true,
    disabledCommands: ['STARTTLS'],
    closeTimeout: 1,
    onAuth: ({ username, password }: any, _session: any, done: any) =>
      password === login.password ? done(null, { user: username }) : done(failure(535, 'Wrong password')),
    onRcptTo: ({ address }: any, _session: any, done: any) =>
      done(isBusy ? failure(451, 'Try later') : address.startsWith('gone@') ? failure(550, 'No such user') : null),
    onData(stream: any, { envelope }: any, done: any) {
      void buffer(stream)
        .then((raw) => PostalMime.parse(raw))
        .then((mail) => mails.push({ ...mail, recipients: envelope.rcptTo.map((one: any) => one.address) }))
        .then(() => done(), done);
    },
    ...options,
  });
  server.on('error', () => {});
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.server.address();
  return {
    /** An entry for `email` in the configuration. */
    config: { host: '127.0.0.1', port, ...login, from: 'dod@example.com', to: ['ops@example.com'] },
    mails,
    setBusy: (busy: boolean) => void (isBusy = busy),
    stop: () => new Promise((resolve) => server.close(resolve)),
  };
}
