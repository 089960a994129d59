#!/usr/bin/env bash
# Makes the tokens in this folder again with OpenSSL 3, from authorities whose keys are then thrown away.
# A certificate is checked as of its token's time, so none of them ever has to be renewed.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
cd "$work"

cat > config <<END
[ca]
basicConstraints = critical, CA:true
[stamping]
extendedKeyUsage = critical, timeStamping
[serving]
extendedKeyUsage = critical, serverAuth
[plain]
basicConstraints = CA:false
[usual]
serial = serial
default_policy = 1.2.3.4
digests = sha1, sha256, sha512
signer_digest = sha256
ess_cert_id_alg = sha1
[precise]
serial = serial
default_policy = 1.2.3.4
digests = sha256
signer_digest = sha384
ess_cert_id_alg = sha256
clock_precision_digits = 3
accuracy = secs:1
ordering = yes
tsa_name = yes
END
for hash in sha256 sha384 sha512; do
    cat >> config <<END
[$hash]
serial = serial
default_policy = 1.2.3.4
digests = sha256
signer_digest = $hash
END
done

# FILE NAME EXTENSIONS ISSUER DAYS [KEY...], signed with the hash in $signed_with
signed_with=sha256
certify() {
    local file=$1 name=$2 extensions=$3 issuer=(-CA "$4.pem" -CAkey "$4.key") days=$5
    [ "$4" != "$file" ] || issuer=(-key "$file.key")
    shift 5
    [ $# -gt 0 ] || set -- ec -pkeyopt ec_paramgen_curve:P-256
    openssl req -new -newkey "$@" -noenc -keyout "$file.key" -subj "/CN=$name" |
        openssl x509 -req "${issuer[@]}" "-$signed_with" -days "$days" \
            -extfile config -extensions "$extensions" -out "$file.pem"
}

# FILE SIGNER SETTINGS QUERY...
stamp() {
    local file=$1 signer=$2 settings=$3
    shift 3
    openssl ts -query "$@" -out query
    openssl ts -reply -config config -section "$settings" -queryfile query \
        -signer "$signer.pem" -inkey "$signer.key" -chain chain.pem -out "$here/$file.tsr"
}

certify root "Test Root" ca root 30
certify middle "Test Intermediate" ca root 30
certify rsa "Test Stamps" stamping middle 30 rsa:2048
certify ec "Test Stamps EC" stamping root 30
certify p521 "Test Stamps P-521" stamping root 30 ec -pkeyopt ec_paramgen_curve:P-521
certify expired "Test Stamps" stamping root 0
certify server "Test Server" serving root 30
certify plain "Test Person" plain root 30
certify impostor "Test Root" ca impostor 30
certify forger "Test Stamps" stamping impostor 30
cp root.pem "$here"
sleep 2

ledger=$here/ledger.jsonl
head -n 2 "$ledger" > start.jsonl
third=$(sed -n '3s/.*"entry_hash":"\([0-9a-f]*\)".*/\1/p' "$ledger")
# Some authorities send their own certificate twice.
cat middle.pem rsa.pem > chain.pem
stamp whole rsa usual -cert -sha256 -data "$ledger"
stamp start rsa usual -cert -sha512 -data start.jsonl
cp middle.pem chain.pem
stamp entry ec precise -cert -sha256 -digest "$third"
head -n 2 "$here/events.jsonl" > start.jsonl
stamp events ec precise -cert -sha256 -data start.jsonl
stamp sha1 ec usual -cert -sha1 -data "$ledger"
stamp rejected ec precise -cert -sha1 -data "$ledger"
stamp p521 p521 sha512 -cert -sha256 -data "$ledger"
stamp bare ec usual -sha256 -data "$ledger"
stamp expired expired usual -cert -sha256 -data "$ledger"
cp impostor.pem chain.pem
stamp forged forger usual -cert -sha256 -data "$ledger"

# Each pairing of curve and hash signs both a token and its signer's certificate.
for bits in 256 384; do
    for signed_with in sha256 sha384 sha512; do
        key=(ec -pkeyopt "ec_paramgen_curve:P-$bits")
        certify chain "Test Intermediate P-$bits" ca root 30 "${key[@]}"
        certify paired "Test Stamps P-$bits" stamping chain 30 "${key[@]}"
        stamp "p$bits-$signed_with" paired "$signed_with" -cert -sha256 -data "$ledger"
    done
done

# `openssl ts` refuses a signer with another purpose, so these sign a token's content as plain CMS.
openssl ts -reply -in "$here/whole.tsr" -token_out -out token
openssl cms -verify -noverify -inform DER -in token -out content
for signer in ec server plain; do
    openssl cms -sign -cades -binary -nodetach -nosmimecap -econtent_type id-smime-ct-TSTInfo -in content \
        -signer "$signer.pem" -inkey "$signer.key" -outform DER -out "$here/by-$signer.tst"
done
