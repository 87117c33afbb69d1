import { type Duplex, pipeline, type Readable } from 'node:stream';

export const ignore = (): void => undefined;

export function join(client: Duplex, server: Duplex): void {
  pipeline(halfOpen(client), server, ignore);
  pipeline(halfOpen(server), client, ignore);
}

/** A side that has finished sending may still be waiting for its answer. */
export function halfOpen<Stream extends Duplex>(stream: Stream): Stream {
  return Object.assign(stream, { allowHalfOpen: true });
}

/** What the client opens with, left unread. Nothing, if the server speaks or either side ends first. */
export function openingOf(client: Duplex, server: Duplex): Promise<Buffer | undefined> {
  return new Promise((resolve) => {
    const look = (): void => {
      for (const side of [client, server]) side.off('readable', look).off('close', look);
      const opening = (client.read() as Buffer | null) ?? undefined;
      if (opening) client.unshift(opening);
      resolve(opening);
    };
    for (const side of [client, server]) side.on('readable', look).on('close', look);
    if (client.destroyed || server.destroyed) look();
  });
}

/** Reads until the stream ends or has given more than `most` bytes. The rest stays in it. */
export async function readUpTo(stream: Readable, most: number): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let length = 0;
  for await (const chunk of stream.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>) {
    chunks.push(chunk);
    length += chunk.length;
    if (length > most) break;
  }
  return Buffer.concat(chunks);
}
