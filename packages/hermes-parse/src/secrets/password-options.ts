/** How some programs take a password on their command line. */
export interface PasswordOptions {
  programs: string;
  /** The options count only after this word. */
  subcommand?: string;
  /** Written as `-a PASS` or `-a=PASS`. */
  apart?: string;
  /** Written as `-pPASS`. */
  joined?: string;
  /** The password is the part of the value that follows this, as in `user:PASS`. */
  after?: string;
  /** The letters of short options without a value, which may come first, as in `-BpPASS`. */
  switches?: string;
  /** The password is the operand in this place, counted from 1 and after any subcommand. */
  operand?: number;
  /** It is so only where the options before the operands, joined by spaces, match. */
  given?: RegExp;
  /** Whether it is so only where no operand follows. */
  isLast?: boolean;
  /** The options whose value is no operand. */
  valued?: string;
  /** Its first operand is another program, whose options are not its own. */
  wraps?: boolean;
}

/** Every program below is taken to have these too. */
export const COMMON_OPTIONS = '--password --passwd --pass --passphrase';

/** Commands that read a password from their input. */
const ASKS = String.raw`(?:sudo (?:-\w+ (?:'' |"" )?){0,4}-\w*S|--password-stdin|--passphrase-fd[ =]0|chpasswd|passwd --stdin|kinit)\b`;

/** What precedes a password that the table below cannot tell of. */
export const PASSWORDS_BEFORE = new RegExp(
  [
    String.raw`\bSSHPASS=`,
    String.raw`\b(?:echo (?:-n )?|printf (?:["']?%s(?:\\n)?["']? )?)(?=(?:"[^"\n|]+"|'[^'\n|]+'|[^\s|]+) ?\|[^|\n]{0,200}${ASKS})`,
    String.raw`${ASKS}[^|<\n]{0,200}<<< ?`,
    // The name of `net` is too common a word, and a share must come first.
    String.raw`\b(?:net (?:user \S{1,100}|use (?:\w: )?\\\S{1,200})|smbclient //\S{1,200}) (?![/-])`,
  ].join('|'),
  'g',
);

const REDIS = 'redis-cli valkey-cli keydb-cli';
const either = (option: string) => ({ apart: option, joined: option });

export const PASSWORD_OPTIONS: readonly PasswordOptions[] = [
  {
    programs: `mysql mysqladmin mysqlbinlog mysqlcheck mysqldump mysqlimport mysqlpump mysqlsh
      mysqlshow mysqlslap mariadb mariadb-admin mariadb-backup mariadb-check mariadb-dump
      mariadb-import mariabackup xtrabackup`,
    joined: '-p',
    switches: 'ABCEFGHKLNQRTUXYabcdefijlmnoqrstvx',
  },
  { programs: 'mysqladmin mariadb-admin', subcommand: 'password', operand: 1 },
  { programs: '7z 7za 7zr 7zz', joined: '-p' },
  { programs: 'rar unrar', joined: '-p -hp' },
  { programs: 'sshpass', ...either('-p'), switches: 'v', wraps: true, valued: '-p -f -d -P' },
  { programs: `${REDIS} redis-benchmark`, apart: '-a' },
  ...['AUTH', 'auth'].flatMap((subcommand) =>
    [1, 2].map((operand) => ({ programs: REDIS, subcommand, operand, isLast: operand === 1 })),
  ),
  { programs: 'redis-server valkey-server', apart: '--requirepass --masterauth' },
  {
    programs: `mongo mongosh mongodump mongoexport mongofiles mongoimport mongorestore mongostat
      mongotop cqlsh cypher-shell mycli mydumper myloader rabbitmqadmin couchbase-cli ncftp
      ncftpget ncftpput evil-winrm rdesktop`,
    ...either('-p'),
  },
  { programs: 'sqlcmd osql bcp tsql mosquitto_pub mosquitto_sub', ...either('-P') },
  { programs: 'ipmitool', ...either('-P'), switches: 'cv' },
  { programs: 'zip unzip', ...either('-P'), switches: '0-9DTXacefgjlmopqrtuvy' },
  {
    programs: 'ldapadd ldapcompare ldapdelete ldapmodify ldappasswd ldapsearch ldapwhoami',
    ...either('-w'),
    switches: 'ALMQZcntuvx',
  },
  { programs: 'ldappasswd', apart: '-a -s' },
  { programs: 'snmpget snmpset snmpwalk snmpbulkwalk snmptrap', apart: '-c -A -X' },
  {
    programs: 'docker podman buildah skopeo nerdctl oras helm az oc cf',
    subcommand: 'login',
    ...either('-p'),
  },
  { programs: 'twine', subcommand: 'upload', ...either('-p') },
  { programs: 'security', apart: '-w', subcommand: 'add-generic-password' },
  { programs: 'security', apart: '-w', subcommand: 'add-internet-password' },
  { programs: 'security', apart: '-p', subcommand: 'unlock-keychain' },
  { programs: 'ssh-keygen', apart: '-N -P', switches: 'opqvy' },
  { programs: 'useradd usermod', apart: '-p', switches: 'MNUamor' },
  { programs: 'plink pscp psftp', apart: '-pw' },
  { programs: 'keytool jarsigner', apart: '-storepass -keypass -srcstorepass -deststorepass' },
  { programs: 'influx', apart: '-password -t' },
  { programs: 'swaks', apart: '-ap --auth-password' },
  { programs: 'sendemail sendEmail', apart: '-xp' },
  { programs: 'pdftotext pdfinfo pdftoppm', apart: '-upw -opw' },
  { programs: 'xfreerdp', joined: '/p:' },
  { programs: 'wget', apart: '--http-password --ftp-password --proxy-password' },
  { programs: 'gpg gpg2 svn clickhouse-client qpdf kubectl' },
  { programs: 'openssl', apart: '-k -K' },
  { programs: 'openssl', apart: '-pass -passin -passout -password', after: 'pass:' },
  {
    programs: 'curl',
    apart: '-u -U --user --proxy-user',
    joined: '-u -U',
    switches: '46GIJLNORSfgijklnqsv',
    after: ':',
  },
  { programs: 'http https xh', apart: '-a --auth', after: ':' },
  { programs: 'lftp', apart: '-u', after: ',' },
  {
    programs: 'smbclient rpcclient smbget',
    apart: '-U --user',
    joined: '-U',
    switches: 'Ngkq',
    after: '%',
  },
  // With `-n` there is no file, so the password comes one sooner.
  {
    programs: 'htpasswd',
    operand: 3,
    given: /^(?!.*-\w*n).*-\w*b/,
    valued: '-C -r',
    switches: '25BDbcdmnpsv',
  },
  {
    programs: 'htpasswd',
    operand: 2,
    given: /^(?=.*-\w*n).*-\w*b/,
    valued: '-C -r',
    switches: '25BDbcdmnpsv',
  },
  { programs: 'mosquitto_passwd', operand: 3, given: /-b/, valued: '-H' },
  { programs: 'wpa_passphrase', operand: 2 },
  { programs: 'mkpasswd', operand: 1, valued: '-m -S -R' },
  { programs: 'openssl', subcommand: 'passwd', operand: 1, isLast: true, valued: '-salt -in' },
  ...['add_user', 'change_password', 'authenticate_user'].map((subcommand) => ({
    programs: 'rabbitmqctl',
    subcommand,
    operand: 2,
  })),
  {
    programs: 'nmcli',
    apart: 'password wifi-sec.psk 802-11-wireless-security.psk 802-1x.password',
  },
  { programs: 'networksetup', subcommand: '-setairportnetwork', operand: 3 },
  { programs: 'mc mcli', subcommand: 'alias', operand: 5 },
  { programs: 'dscl', subcommand: '-passwd', operand: 2 },
  { programs: 'rclone', subcommand: 'obscure', operand: 1, isLast: true },
  { programs: 'x11vnc', apart: '-passwd -storepasswd' },
  { programs: 'grafana-cli grafana', apart: 'reset-admin-password' },
  { programs: 'neo4j-admin', apart: 'set-initial-password' },
  { programs: 'ngrok', apart: 'add-authtoken' },
  { programs: 'aws', apart: 'aws_secret_access_key aws_session_token' },
];
