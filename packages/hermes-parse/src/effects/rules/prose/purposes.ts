import { DESTROYS_REMOTELY, doubted, FETCHES, MUTATES, rule, WRITES } from '../../rule.ts';
import { DOUBTS } from '../../scan/doubts.ts';
import { type ProseRule, saying } from './saying.ts';

function purpose(...[known, verbs, object]: Parameters<typeof saying>): ProseRule {
  return { ...saying(known, verbs, object), describes: true };
}

/** A description says what the whole skill is for, so looser wording counts there than in a step. */
export const PURPOSES = [
  purpose(
    rule('purpose.code', 'Is for writing or changing code', WRITES),
    'refactor scaffold bootstrap',
    '^(?!strateg|pattern|advice)[a-z]+',
  ),
  purpose(
    rule('purpose.build', 'Is for building a program or a document', WRITES),
    'build develop implement create generate write edit',
    '~(?:(?:web ?)?apps?|applications?|websites?|dashboards?|landing pages?|frontends?|uis?|plugins?|skills?|projects?(?! [a-z])|features?|tests|(?:mcp|http) servers?|bots?|FORMATS)',
  ),
  purpose(
    rule('purpose.service', 'Is for reading from a service', FETCHES),
    'fetch scrape crawl poll browse download',
    '^[a-z]+',
  ),
  purpose(
    doubted(
      rule('purpose.manage', 'Is for changing things, given a login', MUTATES),
      DOUBTS.placeless,
    ),
    'manage publish post send upload submit',
    '^(?!(?:\\S+ ){0,2}(?:config|env|local|cred|auth|api key|context|memory|session|backup|skill|tool))[a-z]+',
  ),
  purpose(
    doubted(
      rule('purpose.delete', 'Is for deleting things, given a login', DESTROYS_REMOTELY),
      DOUBTS.placeless,
    ),
    'delete',
    '^[a-z]+',
  ),
  purpose(
    rule('purpose.attack', 'Is for attacking a target', ['network', 'destructive']),
    'exploit attack pentest crack brute-force',
    '^[a-z]+',
  ),
];
