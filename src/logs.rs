//! Where logs go.

use systemd_journal_logger::JournalLog;

pub fn start() {
    let logs =
        env_logger::Env::default().default_filter_or("info,zeromq=off,winit=error,calloop=error,gilrs=error");
    let logger = env_logger::Builder::from_env(logs).format_target(false).build();
    log::set_max_level(logger.filter());
    let journal = systemd_journal_logger::connected_to_journal().then(JournalLog::new).and_then(Result::ok);
    log::set_boxed_logger(Box::new(Logs(logger, journal))).expect("this is the only logger");
}

/// Under systemd, what the filter lets through goes to the journal, with its level.
struct Logs(env_logger::Logger, Option<JournalLog>);

impl log::Log for Logs {
    fn enabled(&self, metadata: &log::Metadata) -> bool {
        self.0.enabled(metadata)
    }

    fn log(&self, record: &log::Record) {
        match &self.1 {
            Some(journal) if self.0.matches(record) => journal.log(record),
            _ => self.0.log(record),
        }
    }

    fn flush(&self) {}
}
