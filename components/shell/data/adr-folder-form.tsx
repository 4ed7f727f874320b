import { useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { useTRPC } from '@/components/api/trpc';
import { Button } from '@/components/ui/button';
import { Input } from '@/components/ui/input';

interface AdrFolderFormProps {
  pending: boolean;
  onChoose: (folder: string) => void;
}

/** The server reads the folder where it lies, so that a later import knows the files again. */
export function AdrFolderForm({ pending, onChoose }: AdrFolderFormProps): ReactNode {
  const trpc = useTRPC();
  const offer = useQuery(trpc.adr.offer.queryOptions()).data;
  const usual = useQuery(trpc.adr.folder.queryOptions()).data;
  const [typed, setTyped] = useState<string>();
  const folder = typed ?? offer?.folder ?? usual ?? '';

  function submit(event: { preventDefault: () => void }): void {
    event.preventDefault();
    onChoose(folder.trim());
  }

  return (
    <form onSubmit={submit} className="flex w-full gap-2">
      <Input
        aria-label="Folder of ADRs"
        className="min-w-0 flex-1"
        value={folder}
        onChange={(event) => setTyped(event.target.value)}
      />
      <Button
        type="submit"
        aria-label="Preview the ADRs"
        pending={pending}
        disabled={!folder.trim()}
      >
        Preview
      </Button>
    </form>
  );
}
