import { expect, test } from 'vitest';
import { knownRelease } from '../../home/releases.ts';
import { describeScheduleText } from './schedule-text.ts';

test.each([
  ['* * * * *', 'every minute'],
  ['*/15 9-17 * * 1-5', 'every 15 minutes from 09:00 to 17:59 on Monday to Friday'],
  ['*/90 * * * *', 'every hour'],
  ['*/25 * * * *', 'at minutes 0, 25 and 50 of every hour'],
  ['5 */2 * * *', 'every 2 hours at minute 5'],
  ['30 8-18 * * *', 'every hour, 08:30 to 18:30'],
  ['0 9,17 1,L jan-mar *', 'at 09:00 and 17:00 on the 1st and last day in January to March'],
  ['0 9 * * L5', 'at 09:00 on the last Friday of the month'],
  ['0 9 1-31 * 1', 'at 09:00 every day'],
  ['every 1440m', 'every day'],
  ['2h', 'once, 2 hours after it is made'],
  ['2026-07-01T09:00+05:30', 'once, on 2026-07-01 at 09:00 (UTC+05:30)'],
  ['2026-02-30T09:00', 'an unreadable schedule'],
])('%s is "%s"', (text, words) =>
  expect(describeScheduleText(text, knownRelease('0.19.0')).words).toBe(words),
);

test.each([
  ['2h', 'every 2 hours'],
  ['in 30m', 'once, 30 minutes after it is made'],
  ['every hour', 'every hour'],
  ['weekdays at 5:30pm', 'at 17:30 on Monday to Friday'],
  ['every funday 9am', 'an unreadable schedule'],
])('from 0.21, %s is "%s"', (text, words) =>
  expect(describeScheduleText(text, knownRelease('0.21.0')).words).toBe(words),
);
