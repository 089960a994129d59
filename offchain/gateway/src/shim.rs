use assize_client::*;
pub struct Chronicle(Client);
impl Chronicle {
    pub fn new(c: Client) -> Self {
        Self(c)
    }
    pub async fn follow(&self) -> Result<std::convert::Infallible> {
        self.0.wait_for(async |_| Ok(None)).await
    }
    pub async fn history(&self, id: u64) -> assize_documents::Result<assize_documents::History> {
        assize_documents::History::read(&self.0, id).await
    }
}
pub fn case_of(_: &RuntimeEvent) -> Option<u64> {
    None
}
pub fn file(_: &str) -> Option<&'static [u8]> {
    None
}
pub fn movements(_: &assize_documents::History) -> Vec<(u64, runtime::Movement)> {
    vec![]
}
