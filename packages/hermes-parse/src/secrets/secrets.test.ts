import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { isSecretName, maskSecrets } from './index.ts';
import { maskArguments } from './mask.ts';

const BODY = 'a1B2c3D4e5'.repeat(4);

describe('maskSecrets', () => {
  it.each([
    'sk-' + 'or-v1-' + BODY,
    'sk_' + 'live_' + BODY,
    'ghp' + '_' + BODY,
    'xox' + 'b-1234-' + BODY,
    'AKI' + 'A' + 'B2C3'.repeat(4),
    'AI' + 'za' + BODY,
    '123456789' + ':A' + BODY,
    'M' + BODY.slice(0, 23) + '.abc123.' + BODY,
    'ey' + 'J' + BODY + '.' + BODY + '.' + BODY,
    'hf' + '_' + BODY,
  ])('masks token %# wherever it stands', (token) => {
    expect(maskSecrets(`use "${token}", then stop`)).toBe('use "[masked]", then stop');
  });

  it.each([
    ['curl -H "Authorization: Bearer @"', BODY],
    ['curl -H "X-Api-Key: @" host', BODY],
    ['curl -u ada:@ host', 'hunter2'],
    ['postgres://ada:@@db.test/app', 'hunter2'],
    ['export DB_PASSWORD=@', 'swordfish'],
    ['{"clientSecret": "@", "id": 3}', 'two words'],
    ['{\\"api_key\\": \\"@\\"}', BODY],
    ['api_key: @', BODY],
    ['login --token @ --verbose', BODY],
    ['login --secret @', 'P@ssw0rd'],
    ['https://maps.test/?key=@&q=1', BODY],
    ['https://hooks.slack.com/services/@', 'T01/B02/' + BODY],
  ])('masks the value in %s', (template, value) => {
    expect(maskSecrets(template.replace('@', value))).toBe(template.replace('@', '[masked]'));
  });

  it.each([
    'mysql -u ada -p§ garden',
    'mysql -uroot -p§',
    'mysql -Bp§ garden',
    "mysqldump -qcp'§' garden",
    'mysql -u $(cat user) -h <host> garden < dump.sql 2>&1 -p§',
    'mysqladmin -u root password §',
    'sshpass -vp § ssh -p 22 pond',
    'curl -fsSLu ada:§ https://pond.test',
    'unzip -qoP § seeds.zip',
    'ldapsearch -xLLLw § uid=ada',
    'htpasswd -b /etc/nginx/htpasswd "ada" § # for the shed',
    'With htpasswd at hand, run htpasswd -cbBC 10 users ada § and then reload.',
    'htpasswd -n -b ada §',
    'run(["htpasswd", "-b", path, "ada", "§"])',
    'redis-cli -h pond AUTH §',
    'redis-cli auth ada §',
    'rabbitmqctl add_user ada §',
    'wpa_passphrase shed § > wifi.conf',
    'nmcli dev wifi connect shed password §',
    'openssl passwd -6 -salt pepper §',
    'echo "§" | sudo -S true',
    "printf '%s\\n' § | sudo -p '' -S true",
    'gpg --passphrase-fd 0 -d seeds.gpg <<< "§"',
    'net user ada § /add',
    'smbclient //pond/beds § -U ada',
    'dscl . -passwd /Users/ada §',
    'echo § | docker login -u ada --password-stdin',
    "/usr/bin/mysqldump -h mysql -p'§' garden | gzip",
    'mysql -e "use mysql" \\\n  --password § garden',
    'sshpass -p § ssh -p 2222 pond',
    'sshpass -p§ ssh pond "redis-cli -a § ping"',
    'SSHPASS=§ sshpass -e ssh pond',
    'docker login -u ada -p "§" registry.test',
    'smbclient //pond/share -U ada%§',
    'openssl enc -keyout a.pem -pass pass:§',
    'os.system("mysql -p§"); print("done")',
    '{"command": "mysql -p\\"§\\" garden"}',
    'run(["redis-cli", "-p", str(port), "-h", env["HOST"], "-a", "§"])',
    "spawn('sshpass', [\n  '-p',\n  '§',\n  'ssh', '-p', '22'])",
    '{"command": "mysql", "args": ["-u", "ada", "-p§"]}',
    'command: redis-cli\nargs: [-a, §]',
    'command: sshpass\nargs:\n  - -p\n  - §\n  - ssh',
  ])('masks the password in %j', (template) => {
    const masked = template.replaceAll('§', '[masked]');
    for (const password of ['fern', 'PASS', 'my$Ecret-1', '1234'])
      expect(maskSecrets(template.split('§').join(password))).toBe(masked);
    expect(maskSecrets(masked)).toBe(masked);
  });

  it.each([
    'https://§@o1.ingest.sentry.io/42',
    'https://discord.com/api/v10/webhooks/§',
    'https://pond.webhook.office.com/webhookb2/§',
    'curl https://hc-ping.com/§ -m 10',
    'https://maker.ifttt.com/trigger/frost/with/key/§',
    'https://chat.pond.test/hooks/§',
    'http://home.test:8123/api/webhook/§',
    'https://bucket.test/plan.pdf?X-Amz-Signature=§&x=1',
    'ada:§@tcp(db.test:3306)/garden',
    'jdbc:oracle:thin:ada/§@db.test',
  ])('masks the credential in %s', (template) => {
    expect(maskSecrets(template.replace('§', BODY))).toBe(template.replace('§', '[masked]'));
  });

  it.each([
    ['many arguments', `mysqldump ${'beds '.repeat(5000)}-p§`],
    ['a long argument', `mysql -e "${'select 1; '.repeat(5000)}" -p§`],
    ['many programs', 'docker oc az helm cf zip curl wget gpg svn mysql -p§'],
  ])('masks a password after %s', (_, template) => {
    expect(maskSecrets(template.replace('§', 'fern'))).toBe(template.replace('§', '[masked]'));
  });

  it('masks a quoted password that is cut short', () => {
    expect(maskSecrets('Run sshpass -p "two wor')).toBe('Run sshpass -p [masked]');
  });

  it('masks a password in a list of arguments', () => {
    const masked = maskArguments(['sshpass', '-p', 'a "b"', 'ssh', '-p', '22']);
    expect(masked.join(' ')).toBe('sshpass -p [masked] ssh -p 22');
  });

  it('masks a private key and keeps its lines', () => {
    const edge = (word: string) => `-----${word} RSA PRIVATE` + ' KEY-----';
    expect(maskSecrets([edge('BEGIN'), BODY, BODY, edge('END')].join('\n'))).toBe(
      [edge('BEGIN'), '[masked]', '[masked]', edge('END')].join('\n'),
    );
  });

  it.each([
    'export API_KEY="$OTHER_KEY"',
    'API_KEY=your_key_here',
    'Authorization: Bearer ${TOKEN}',
    'Send it as a Bearer credential.',
    'token = os.environ["TOKEN"]',
    'client = Client(api_key=args.api_key, max_tokens=100000)',
    'password: string',
    '--token <token> --api-key YOUR_API_KEY',
    '--secret T@api.test --secret S3_KEY --secret S3_KEY@intranet --secret NAME@HOST',
    'SSH_KEY=~/.ssh/id_ed25519',
    '/srv/skills/task-sk-list/token/secret_notes.md',
    `"sha256": "${'ab12'.repeat(16)}"`,
    'docker run -u 1000:1000 image',
    'https://host.test:8080/a@b',
    'mysql -p garden && mkdir -pv beds',
    'mysql -uphil -hprod -Dproducts -Bp garden',
    'htpasswd -c users ada',
    'htpasswd -b users ada "$PASSWORD"',
    'run(["htpasswd", "-b", path, "ada", password])',
    'Use wpa_passphrase to make the file.',
    'echo done | sudo tee log',
    'sudo -S true <<< "$PASSWORD"',
    'net user ada /delete',
    'mysql -p"$DB_PASSWORD" -P3306',
    'run(["redis-cli", "-a", password])',
    'sshpass -e ssh -p 2222 pond',
    'docker run -p 8080:80 image',
    'https://docs.pond.test/webhooks/creating-and-testing-webhooks',
    'https://hc-ping.com/$CHECK',
  ])('leaves %s alone', (text) => {
    expect(maskSecrets(text)).toBe(text);
  });

  it('changes nothing the second time', () => {
    const piece = fc.constantFrom('TOKEN=', 'Bearer ', '"', ' ', '\n', BODY, 'ghp_', '://a:', '@');
    fc.assert(
      fc.property(fc.array(piece), (pieces) => {
        const once = maskSecrets(pieces.join(''));
        expect(maskSecrets(once)).toBe(once);
      }),
    );
  });

  it.each([
    'a',
    'sk-',
    'eyJ',
    'token=',
    '://a:',
    '-',
    ' ',
    'mysql -p"',
    '"zip", ',
    'zip ',
    '://a/',
  ])('gets through 1 MB of %j', (unit) => {
    expect(maskSecrets(unit.repeat(1e6 / unit.length)).length).toBeGreaterThan(0);
  });
});

describe('isSecretName', () => {
  it.each(['GH_TOKEN', 'HEATER_KEY', 'PGPASSWORD', 'apiKey', '--client-secret', 'API_KEY_2'])(
    'accepts %s',
    (name) => expect(isSecretName(name)).toBe(true),
  );

  it.each([
    'YOUR_TOKEN',
    'MAX_TOKENS',
    'TOKEN_URL',
    'API_KEY_FILE',
    'PUBLIC_KEY',
    'PWD',
    'key',
    '',
  ])('refuses %j', (name) => expect(isSecretName(name)).toBe(false));
});
