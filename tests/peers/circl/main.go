// Makes, judges and exchanges CSIDH-512 keys with CIRCL, in hex, one a line.
//
//	circl COUNT       prints fresh keys
//	circl             prints true or false for each key on standard input
//	circl exchange    reads "PEER [PRIVATE]", and prints "PRIVATE PUBLIC SHARED SECONDS"
package main

import (
	"bufio"
	"crypto/rand"
	"encoding/hex"
	"fmt"
	"log"
	"os"
	"strconv"

	"github.com/cloudflare/circl/dh/csidh"
)

func main() {
	if len(os.Args) == 1 {
		judge()
		return
	}
	if os.Args[1] == "exchange" {
		exchange()
		return
	}
	count, err := strconv.Atoi(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	for i := 0; i < count; i++ {
		var private csidh.PrivateKey
		var public csidh.PublicKey
		if err := csidh.GeneratePrivateKey(&private, rand.Reader); err != nil {
			log.Fatal(err)
		}
		csidh.GeneratePublicKey(&public, &private, rand.Reader)
		bytes := make([]byte, csidh.PublicKeySize)
		public.Export(bytes)
		fmt.Println(hex.EncodeToString(bytes))
	}
}

func judge() {
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		var public csidh.PublicKey
		bytes, err := hex.DecodeString(lines.Text())
		fmt.Println(err == nil && public.Import(bytes) && csidh.Validate(&public, rand.Reader))
	}
}
