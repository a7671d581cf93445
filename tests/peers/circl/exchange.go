package main

import (
	"bufio"
	"crypto/rand"
	"encoding/hex"
	"fmt"
	"log"
	"os"
	"strings"
	"time"

	"github.com/cloudflare/circl/dh/csidh"
)

func exchange() {
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		var private csidh.PrivateKey
		var public, peer csidh.PublicKey
		words := strings.Fields(lines.Text())
		if !peer.Import(decoded(words[0])) {
			log.Fatal("the peer's key cannot be read")
		}
		if len(words) > 1 && !private.Import(decoded(words[1])) {
			log.Fatal("the private key cannot be read")
		}
		if len(words) == 1 && csidh.GeneratePrivateKey(&private, rand.Reader) != nil {
			log.Fatal("no private key could be drawn")
		}
		csidh.GeneratePublicKey(&public, &private, rand.Reader)
		var shared [csidh.SharedSecretSize]byte
		started := time.Now()
		if !csidh.DeriveSecret(&shared, &peer, &private, rand.Reader) {
			log.Fatal("the peer's key is refused")
		}
		seconds := time.Since(started).Seconds()
		privateBytes, publicBytes := make([]byte, csidh.PrivateKeySize), make([]byte, csidh.PublicKeySize)
		private.Export(privateBytes)
		public.Export(publicBytes)
		fmt.Printf("%x %x %x %g\n", privateBytes, publicBytes, shared, seconds)
	}
}

func decoded(text string) []byte {
	bytes, err := hex.DecodeString(text)
	if err != nil {
		log.Fatal(err)
	}
	return bytes
}
