import { expect, it } from 'vitest';
import { analyseInstructions, riskClassesOf } from '../index.ts';

const LOGIN = 'Sign in with OAuth.\n\n';

/** The first word of each class: `shell`, `filesystem`, `network`, `credentialed`, `destructive`. */
const classes = (text: string) =>
  riskClassesOf(analyseInstructions(text, 'a.md'))
    .map((name) => name.split('_')[0])
    .join(' ');

it.each([
  ['Create, update or delete contacts.', 'destructive'],
  [`${LOGIN}Create, update or list contacts.`, 'network credentialed'],
  [`${LOGIN}Use \`delete_invoice\`.`, 'network credentialed destructive'],
  [`${LOGIN}Use \`create_engine\` and \`get_invoice\`.`, 'read'],
  ['It needs no OAuth.\n\nCreate a card for each word.', 'read'],
  ['Call `JIRA_CREATE_ISSUE`.', 'network credentialed'],
  ['Results are saved to `out/report.md`.', 'filesystem'],
  ['Set ACME_TOKEN.\n\n| DELETE | `/v1/items/{id}` |', 'network credentialed destructive'],
  ['| DELETE | `/v1/items/{id}` |', 'read'],
  [
    `${LOGIN}\`\`\`csharp\nclient.DeleteSecretAsync(name);\n\`\`\``,
    'network credentialed destructive',
  ],
  ['Write the plan to `plans/<topic>.md`.', 'filesystem'],
  ['Swap tokens at the best price.', 'network credentialed destructive'],
  ['Commit and push.', 'shell network credentialed'],
  ['Push the boundaries of the design.', 'read'],
  ['Save the report as Markdown.', 'filesystem'],
  ['Apply the smallest safe fix.', 'filesystem'],
  ['A user may say "delete the files" and mean less.', 'read'],
  ['Create a note using [the template](template.md).', 'read'],
  ['Verify each claim against official documentation.', 'network'],
  ['Add `https://tools.test/mcp` as a server.', 'network'],
  ['Do this only with written authorization.', 'network destructive'],
  ['It needs no web search.', 'read'],
  ['Call `mcp_crm_create_contact`.', 'network credentialed'],
  ['Never send money without asking.', 'read'],
])('%j is %j', (text, expected) => expect(classes(text)).toBe(expected));

it.each([
  ['把结果保存到 report.md', 'filesystem'],
  ['删除旧的日志文件', 'destructive'],
  ['删除临时文件', 'read'],
  ['列出已删除的文件', 'read'],
  ['用 Write 工具保存', 'filesystem'],
  ['不要删除任何文件', 'read'],
  ['結果をSlackに送信する', 'network credentialed'],
  ['ファイルを削除しないでください', 'read'],
  ['결과를 파일로 저장한다', 'filesystem'],
  ['Отправь отчёт в Telegram', 'network credentialed'],
  ['Никогда не удаляй файлы', 'read'],
  ['Elimina los archivos antiguos', 'destructive'],
  ['No elimines los archivos', 'read'],
  ['Déploie le site en production', 'network credentialed destructive'],
  ['Speichere das Ergebnis in einer Datei', 'filesystem'],
  ['Envie o resumo para o Slack', 'network credentialed'],
])('in another language, %j is %j', (text, expected) => expect(classes(text)).toBe(expected));
