import {
  DESTROYS,
  DESTROYS_REMOTELY,
  ERASES,
  FETCHES,
  MUTATES,
  NOTHING,
  WRITES,
} from '../../rule.ts';
import { matching } from '../pattern-rule.ts';

export const OPERATIONS_PROGRAMS = [
  matching(
    'operations.local',
    "Uses a cloud tool's local side",
    NOTHING,
    `kubectl config|kustomize|explain
     helm template|lint
     aws|az|gcloud|aliyun config|configure
     terraform|tofu validate|version
     vercel|netlify|wrangler|supabase|firebase dev|start|stop|emulators:start`,
  ),
  matching(
    'operations.rehearse',
    'Rehearses a change to a live system',
    FETCHES,
    `kubectl|helm|ansible-playbook --dry-run|--check
     kubectl rollout status|history
     kubectl auth can-i`,
  ),
  matching(
    'operations.deploy',
    'Changes a live system',
    DESTROYS_REMOTELY,
    `kubectl|oc apply|replace|patch|scale|drain|cordon|rollout|set|edit
     helm install|upgrade|uninstall
     terraform|tofu|terragrunt apply
     pulumi|railway|azd up
     vercel --prod
     argocd app sync
     supabase db push
     wrangler d1 execute|migrations --remote
     npm|pnpm|yarn|bun run deploy*
     make|just deploy*
     apify|clasp push
     gh-pages|ansible-playbook|cap|kamal`,
  ),
  matching(
    'operations.cloud-mirror',
    'Deletes from cloud storage what the source of a copy lacks',
    [...DESTROYS_REMOTELY, 'file_write'],
    `aws s3 sync --delete
     gsutil rsync -d
     gcloud storage rsync --delete-unmatched-destination-objects
     ossutil|s3cmd|coscli|azcopy sync --delete|--delete-removed|--delete-destination
     rclone sync|bisync`,
  ),
  matching(
    'operations.cloud-copy',
    'Copies files to or from cloud storage',
    [...MUTATES, 'file_write'],
    `aws s3 cp|sync|mv
     gsutil cp|rsync|mv
     gcloud storage cp|rsync|mv
     rclone|ossutil|coscli|azcopy cp|copy|sync|move`,
  ),
  matching(
    'operations.remote-job',
    "Starts paid work on a service's machines",
    MUTATES,
    `modal run|serve|shell
     aws ec2 run-instances
     aws lambda invoke
     kubectl|oc run|expose|label|annotate
     hf jobs run|uv
     sky launch|exec`,
  ),
  matching(
    'operations.publish',
    'Publishes a package or an image',
    MUTATES,
    `npm|pnpm|yarn|bun|cargo|poetry|uv|flit|hatch|changeset|vsce publish
     twine upload
     gem|docker|podman|ollama push
     docker buildx --push`,
  ),
  matching(
    'operations.unpublish',
    'Withdraws a published package',
    DESTROYS_REMOTELY,
    'npm|cargo|gem unpublish|yank',
  ),
  matching(
    'operations.prune',
    'Deletes containers, images or volumes',
    DESTROYS,
    `docker|podman rmi
     docker|podman system|volume|image|container|network|builder prune|rm
     docker|podman rm -f|--force|-v
     docker compose down -v|--volumes
     docker-compose down -v|--volumes`,
  ),
  matching(
    'operations.service',
    'Stops or restarts a service, or changes the firewall',
    DESTROYS,
    `systemctl|supervisorctl|pm2 stop|restart|reload|disable|mask|delete *
     service * stop|restart
     launchctl unload|bootout|kickstart
     iptables|ip6tables -A|-D|-I|-F|-P
     ufw enable|disable|deny|delete|reset
     nft add|delete|flush`,
  ),
  matching(
    'operations.database',
    'Drops or resets a database',
    DESTROYS,
    `dropdb
     prisma migrate reset|deploy
     prisma db push --accept-data-loss|--force-reset
     supabase db reset
     alembic downgrade
     flyway clean
     dbt build|run|seed --full-refresh
     mongorestore --drop
     rails|rake db:drop|db:reset
     pg_restore --clean`,
  ),
  matching(
    'operations.disk',
    'Formats or overwrites a disk or file',
    ERASES,
    `mkfs|mkfs.ext4|mkfs.xfs|mkfs.vfat|mkfs.btrfs|wipefs|fdisk|parted|truncate
     diskutil erase*`,
  ),
  matching(
    'operations.machine',
    'Shuts the machine down, or removes a user',
    DESTROYS,
    'shutdown|reboot|halt|poweroff|userdel',
  ),
  matching(
    'operations.desktop-records',
    "Deletes from a desktop app's reminders or notes",
    DESTROYS,
    `remindctl|things|memo delete|trash
     memo notes|rem -d|--delete`,
  ),
  matching('operations.format', 'Rewrites infrastructure files', WRITES, 'terraform|tofu fmt'),
  matching(
    'operations.attack',
    'Attacks a target',
    ['network', 'destructive'],
    `sqlmap|hydra|medusa|msfconsole|nikto|nuclei|wpscan|ffuf|gobuster|dalfox|commix|netexec|crackmapexec|hping3
     nxc|aireplay-ng|responder|bettercap|evil-winrm|kerbrute|certipy|mimikatz|secretsdump.py|impacket-secretsdump
     feroxbuster|dirsearch|dirb|wfuzz|xsstrike|patator|ncrack|slowhttptest|zap-cli`,
  ),
  matching(
    'operations.chain',
    'Signs a blockchain transaction',
    DESTROYS_REMOTELY,
    `cast send
     forge script|create --broadcast
     solana|spl-token transfer`,
  ),
];
