import { expect, test } from 'vitest';
import { ChatScreen } from './screen.ts';

async function screenAfter(text: string): Promise<ChatScreen> {
  const screen = new ChatScreen({ columns: 10, rows: 4 }, () => undefined);
  await new Promise<void>((resolve) => screen.write(text, resolve));
  return screen;
}

test('a redraw brings back text, colour, paste mode and a hidden cursor', async () => {
  const redraw = (
    await screenAfter('\u001b[31m赤\u001b[0m and a long line\u001b[?2004h\u001b[?25l')
  ).redraw();
  expect((await screenAfter(redraw)).text()).toBe('赤 and a long line');
  for (const part of ['[31m', '[?2004h', '[?25l']) expect(redraw).toContain(part);
});

test('a cursor that was shown again stays so', async () => {
  expect((await screenAfter('\u001b[?25l\u001b[?12;25h')).redraw()).not.toContain('[?25l');
});
