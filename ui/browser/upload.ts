import { translate } from "./i18n";

/** Resolves to the file's id, or rejects with a sentence. XMLHttpRequest, because fetch reports no upload progress. */
export function upload(file: File, onProgress: (share: number) => void): Promise<string> {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open("POST", "/files");
    request.responseType = "json";
    request.upload.onprogress = (event) => onProgress(event.loaded / event.total);
    request.onerror = () => reject(new Error(translate("upload.failed")));
    request.onload = () =>
      request.status === 201
        ? resolve(request.response.id)
        : reject(new Error(request.response?.errors?.[0]?.message ?? translate("upload.failed")));
    const form = new FormData();
    form.append("file", file);
    request.send(form);
  });
}
