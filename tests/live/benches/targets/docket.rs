//! Brings many cases to the same stage on a real node, with blocks sealed only when asked.

use anyhow::{Result, ensure};
use assize_client::{
    AccountId, CaseId, Client, Hash, Incident, IncidentType, RuntimeCall, RuntimeEvent, Severity, Signer,
    State, TOKEN, Weights, dev,
};
use assize_live::Node;
use assize_runtime::{
    agreements::{self, Terms},
    disputes::{self, Response},
    investigations,
};
use std::{ops::RangeInclusive, path::Path, time::Duration};

pub struct Docket {
    pub client: Client,
    _node: Node,
}

impl Docket {
    pub async fn open(folder: &Path) -> Result<Self> {
        let node = Node::start(folder, "--pool-limit 20000 --log warn");
        let client = Client::connect(&node.url).await?;
        client.set_auto_seal(false).await?;
        Ok(Self { client, _node: node })
    }

    /// Sends each account's calls, and seals until all have succeeded. Returns each block and its count.
    pub async fn include(&self, batches: Vec<(Signer, Vec<RuntimeCall>)>) -> Result<Vec<(State, usize)>> {
        let mut waiting: usize = batches.iter().map(|(_, calls)| calls.len()).sum();
        let sending = batches
            .into_iter()
            .map(|(signer, calls)| async move { self.client.broadcast(&signer, calls).await });
        futures::future::try_join_all(sending).await?;
        let mut blocks = Vec::new();
        while waiting > 0 {
            let block = self.client.seal().await?;
            let events = block.events().await?;
            let failure = events.iter().find(|event| {
                matches!(event, RuntimeEvent::System(frame_system::Event::ExtrinsicFailed { .. }))
            });
            ensure!(failure.is_none(), "{failure:?}");
            let count = block.block().await?.extrinsics.len() - INHERENTS;
            ensure!(count > 0, "{waiting} transactions were never included");
            waiting -= count;
            blocks.push((block, count));
        }
        Ok(blocks)
    }

    /// Takes agreements and cases `1..=count` to a filed claim.
    pub async fn file(&self, count: u64) -> Result<()> {
        let account = |name| dev::signer(name).map(|signer| signer.account());
        let [client, provider, evaluator]: [AccountId; 3] =
            [account(dev::CLIENT)?, account(dev::PROVIDER)?, account(dev::EVALUATOR)?];
        let item = Hash::repeat_byte(1);
        let terms = Terms {
            document: item,
            payment: 10 * TOKEN,
            evaluator_fee: TOKEN,
            weights: Weights(vec![100].try_into().expect("one weight fits")),
            tiers: Default::default(),
            windows: Default::default(),
        };
        let incident = Incident { kind: IncidentType::ServiceFailure, severity: Severity::High };
        let (scores, evidence) =
            (vec![95].try_into().expect("one fits"), vec![item].try_into().expect("one fits"));
        let propose: RuntimeCall = agreements::Call::propose { client, provider, evaluator, terms }.into();
        let ids = || 1..=count;
        self.step(dev::CLIENT, ids(), |_| propose.clone()).await?;
        self.step(dev::PROVIDER, ids(), |agreement| agreements::Call::sign { agreement }).await?;
        self.step(dev::CLIENT, ids(), |agreement| agreements::Call::fund { agreement }).await?;
        self.step(dev::PROVIDER, ids(), |agreement| agreements::Call::deliver {
            agreement,
            deliverable: item,
        })
        .await?;
        self.step(dev::EVALUATOR, ids(), |agreement| agreements::Call::score {
            agreement,
            scores: Clone::clone(&scores),
        })
        .await?;
        self.step(dev::CLIENT, ids(), |agreement| disputes::Call::challenge { agreement, incident }).await?;
        self.drain_timers().await?;
        self.step(dev::PROVIDER, ids(), |case| investigations::Call::submit_evidence {
            case,
            evidence: Clone::clone(&evidence),
        })
        .await?;
        let report = |case| investigations::Call::anchor_finding {
            case,
            finding_hash: item,
            document: item,
            confidence: 70,
        };
        self.step(dev::INVESTIGATOR, ids(), report).await?;
        self.step(dev::CLIENT, ids(), |case| disputes::Call::file {
            case,
            finding_hash: Some(item),
            amount: TOKEN,
            statement: None,
        })
        .await
    }

    /// Contests these cases. Their panels are drawn from the next block on.
    pub async fn contest(&self, cases: RangeInclusive<CaseId>) -> Result<()> {
        self.step(dev::PROVIDER, cases, |case| disputes::Call::respond {
            case,
            response: Response::Contest { statement: None },
        })
        .await
    }

    /// Seals until a block has no events but its inherents'.
    pub async fn drain_timers(&self) -> Result<()> {
        while self.client.seal().await?.events().await?.len() > INHERENTS {}
        Ok(())
    }

    /// Lets the node finish what the last block left it to do, so that it does not weigh on a timing.
    pub async fn rest(&self) {
        tokio::time::sleep(Duration::from_secs(1)).await;
    }

    async fn step<C: Into<RuntimeCall>>(
        &self,
        name: &str,
        ids: RangeInclusive<u64>,
        call: impl Fn(u64) -> C,
    ) -> Result<()> {
        self.include(vec![(dev::signer(name)?, ids.map(|id| call(id).into()).collect())]).await.map(drop)
    }
}

/// The time and the VRF.
const INHERENTS: usize = 2;
