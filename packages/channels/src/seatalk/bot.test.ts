import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { expect, it } from '@jest/globals';
import { createSeatalkBot } from './bot.ts';

it('puts a picture after its section, and sends the card without it if SeaTalk refuses that', async () => {
  const cards: any[][] = [];
  const server = createServer(
    (request, response) =>
      void json(request).then(({ message }: any) => {
        const elements = message?.interactive_message.elements;
        if (elements) cards.push(elements);
        const code = elements?.some(({ image }) => image) ? 4007 : 0;
        response.end(JSON.stringify({ code, app_access_token: 'token', message_id: 'card-1' }));
      }),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  try {
    const config = { base_url: `http://127.0.0.1:${server.address().port}`, app_id: 'app', app_secret: 'secret' };
    const card = {
      title: 'INC-1',
      sections: ['cause', 'advice'],
      picture: { afterSection: 0, draw: () => Buffer.from('PNG') },
      buttons: [],
      link: { label: 'Open', url: 'https://dod.example.com' },
    };
    const sent = await createSeatalkBot(config, () => new Date()).cards.send(
      { group: 'ops' },
      card,
      new AbortController().signal,
    );
    expect(sent.messageId).toBe('card-1');
    expect(cards).toEqual([cards[1].toSpliced(2, 0, { element_type: 'image', image: { content: 'UE5H' } }), cards[1]]);
  } finally {
    server.close().closeAllConnections();
  }
});
