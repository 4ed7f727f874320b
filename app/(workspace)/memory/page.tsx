export { MemoryPage as default } from '@/components/memory/memory-page';
