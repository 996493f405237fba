// Counts the takes that workers send to the page.
window.takesFromWorker = 0;
window.Worker = class extends Worker {
    constructor(url, options) {
        super(url, options);
        this.addEventListener("message", ({ data }) => (window.takesFromWorker += data.results?.length ?? 0));
    }
};
