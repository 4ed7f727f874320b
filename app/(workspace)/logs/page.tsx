export { LogsPage as default } from '@/components/logs/logs-page';
