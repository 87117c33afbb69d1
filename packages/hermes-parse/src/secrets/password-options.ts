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
  /** It starts another program, whose options are not its own. These are those that take a value. */
  wraps?: string;
}

/** Every program below is taken to have these too. */
export const COMMON_OPTIONS = '--password --passwd --pass --passphrase';

/** Stands in for an option, under a name that does not look like a secret's. */
export const PASSWORD_VARIABLE = /\bSSHPASS=/g;

const either = (option: string) => ({ apart: option, joined: option });

export const PASSWORD_OPTIONS: readonly PasswordOptions[] = [
  {
    programs: `mysql mysqladmin mysqlbinlog mysqlcheck mysqldump mysqlimport mysqlpump mysqlsh
      mysqlshow mysqlslap mariadb mariadb-admin mariadb-backup mariadb-check mariadb-dump
      mariadb-import mariabackup xtrabackup 7z 7za 7zr 7zz`,
    joined: '-p',
  },
  { programs: 'rar unrar', joined: '-p -hp' },
  { programs: 'sshpass', ...either('-p'), wraps: '-p -f -d -P' },
  { programs: 'redis-cli redis-benchmark valkey-cli keydb-cli', apart: '-a' },
  { programs: 'redis-server valkey-server', apart: '--requirepass --masterauth' },
  {
    programs: `mongo mongosh mongodump mongoexport mongofiles mongoimport mongorestore mongostat
      mongotop cqlsh cypher-shell mycli mydumper myloader rabbitmqadmin couchbase-cli ncftp
      ncftpget ncftpput evil-winrm rdesktop`,
    ...either('-p'),
  },
  { programs: 'sqlcmd osql bcp tsql ipmitool mosquitto_pub mosquitto_sub', ...either('-P') },
  { programs: 'zip unzip', ...either('-P') },
  {
    programs: 'ldapadd ldapcompare ldapdelete ldapmodify ldappasswd ldapsearch ldapwhoami',
    ...either('-w'),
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
  { programs: 'ssh-keygen', apart: '-N -P' },
  { programs: 'useradd usermod', apart: '-p' },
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
  { programs: 'curl', apart: '-u -su -U --user --proxy-user', joined: '-u', after: ':' },
  { programs: 'http https xh', apart: '-a --auth', after: ':' },
  { programs: 'lftp', apart: '-u', after: ',' },
  { programs: 'smbclient rpcclient smbget', apart: '-U --user', joined: '-U', after: '%' },
];
