apiVersion: v1
items:
- apiVersion: v1
  binaryData:
    failure.json.gz: H4sIAAAAAAAA/ySNvW6DQBAGX+W0NbL4seEgfUo3ad3sLd/FSHCL7ofG4t0jx91MM/OiAzEtGmhqKhINGSHT9KJYAk3UuKFHLf7KzWDFjsB4494z37q6rrnlvvGzuLbtrn721jnrx9bDArYdxg5U0R7Vrdj+m+D0PtGPlii4a/7WEmaqaENK/Aua6K7GLyvMxlmeSOZB7BJCvkg6HmSWYA5dywYzc+Yvs5ds8vNjb4iojEYjGiMkm7RDLklLFFzoPM+/AQDu93Kp7wAAAA==
    failure.json.gz.sig: 3OMCNDpSgaxfcLmiip9XJGjtLmPXwU9he0h4NAEJ9EL0eGoP33AFIOrsU0+ND0LucWaTW6LcITTveaf/XlHGAg==
  kind: ConfigMap
  metadata:
    annotations:
      tracegate.dev/failure-of: 1b76e0cf4a178c89ee95a6faa53000a2a61fdcb2234fdf8bb8f92fe8ee82793e
      tracegate.dev/owner: absent
    creationTimestamp: "2027-01-02T16:37:44Z"
    labels:
      app.kubernetes.io/component: worker
      app.kubernetes.io/managed-by: tracegate
      tracegate.dev/kind: TraceLog
    name: absent-089c858e97
    namespace: test-bhmh6
    ownerReferences:
    - apiVersion: tracegate.dev/v1alpha1
      controller: true
      kind: TraceLog
      name: absent
      uid: 7b4874f7-72cc-42fa-acb3-d27b264b7045
    resourceVersion: "269"
    uid: 34748979-ca72-4a8b-93b5-7bb8965b93ba
- apiVersion: v1
  binaryData:
    result.json.gz: H4sIAAAAAAAA/6ybXW/juBWG/4pAYIEWUAN+nEMeulfdAr1cFGh7leRCsehEGEdyJTmzg8D/fUEnmQxJ2eQKMxcDxI746Hy9hzxSXtmLG6du6NlG1Gw79LPrZ7Z5ZeOxZxsmFMl2q41B1LTdWWxROuHI4U6S4C049SAa01huhdNCCiP0gzJGNga5dYLVbHTTcX9e8sWNbbed2Yb9q+n256+ayZPZb+7rr+6peemGkdXs2U1T8+jYhv2v33dfXDU/ueqhmdy+6119/mk89tX0pTtM1R3bPjXjo7tj1YPbDaOr7tj01B3uWNX1lcRfqmF3vmQem62bqr98LLSp+C9//Xs1ufevqjs2C+B3rK6avq2atj1f5l5cP1fzUE0Ht71p9vvha9W9rbh9avpHV3VT1Xm3ta69YTVru0c3zZM3eDo0/cQ2zCjY2e22fWi2D6pxxOq3r/42D23zjW2Y0vCwI2yoMeQkWnaqmXvpWtdvnV/o7d7ZRnJes8n9/+i/mNgGazZst8dxfP/ZID8HcfdxqahZP7y4/fztx2X8b7lp7p6b2bENv5FYs+Ph4MZfh2Pf+k8UECp9qtmHt/774x3sur7t+seJbW5f2fzt4EP1m/vqzXIvbuw8jf17HF5cH4TzZ0aOfTqCbW7Z6CY3vjj/6VN3YPfef+dMfk+P8xfN+N3cD7v+8/5hzdzvzfNh7228PScCq9l8/o/ILze6fTO7lm3kyS/eD8fHp3/sZjd6x373MVHNvvzzxwCcA9aM26fztZyfTjV7Hlq399d9YRtZh9FddPj2OLPNrtlPrmbNcR6em7k5O3+am9n/1u0r6/pu7po928zj0Z3qV7Y7zkdv8O2HC+7DTz9cFn385j//mevb6W25mjXbrTvMXf/4vr73Qfv4jt6NwzPb8JrNQ5FBfvG3a8TbNWohXB+LCMwt4l04nHP9Y5HPbPjTq6hrqyzdig/PWQjYhjVt61r2uaZ6uzP4XPPs3c/buhTy0/3p/lSz7XF88b/2yg5D18/vBfdhUiAFqqTwxY91L8KiF6dT/bm4DBbHcPG3Esqtz28SWbFWoNQBSF0HaWm1ytvCb5T/BwlQcU0mAEIGaNBQgfeWVJOAjJABDa/TLBdGL8JkCEssIwtkbcDSOZYFjSWwZV+S4hIhIJocEUhiiXmS0IgkXYy2oMJ0oetEspbQlNiYRs8IABnaZzP2GUW0HD5V4lGjFYbJKfj1urNGGBBFxNQ8Q0QhTVyvcqstWVlCk0YaSTFSG63CFBUZXbGalIQiYhI/rYi4CnEZdbFWaL6cLhAFkBttE59qEtJEFmb0xVrBuShBLteEBpKxU3MiYznoMqTWWpvESmGsDNuDyGkNWWuKHJvGES3nJsLlhMYaJWgRhxHOghBpokqteFQbGaWx1giQRUhjjEmRnFsKtU3k5MZqa2wRUiuBCRKNgdBImZMbq0mWEdMwImoZqpvM6Y21Apb1VJfUBpKOe6LMCY71bbEIuShxqLXmYcuXWdGxHMqQmlNSjQgGoyhmJcdXYxEwjaK0RkYuzcqNv2QRZ+IoJjg0gkdJk5MaX4mqCKetVNGu1/uTy2iLKLNy4yuxCIlW6sRICcDDjYbMqo3vjGXExEBuVdT4ZVZpfCUu4igKoUHSSV9EpbQJLVRZqfGVWIRcbFIorKKwa6i83FheZiUS1wuOReIRMi83ZTYmMLCSojRVeaGxZjlpbJG2CdAmQmalxldjEVKD4WlpcClt5NK83FhTZCQaAUmqgt8chX1Y5RXHairyaxpGY0WMy6uNtcs+FfEgz3BpEoUDS5ZjyMzrTTFzca8BRDxmFoiOLTMTNYjUTD+lDpFQIDqlyASnDYanDSjQmwupKoLJDL+Rft+V5iohYtiMoUBwipnC8oWERYJQyqFAd0qZiCSSSQNoDdE+DgqEp5iZ8NBg1JChQHUupY4s6VdggEd6DgW6U8xc2DmCRqXCjQCUaE8hElHJBImabIQskZ5SZOJVIINh/4CrsnNB46LxjdSo+II/gdswhMh/BiwBoRYQ1gPKn2DVgvsEl6GEIqxwHxTsggGIR+dD1CtCBVmjFIiwuJFWpEQ8SEDSMu1BwA2FML0mJRJYApLGYriP0GtSQpdsdEGBNGGv02vSIoGlVkmlw9O0NitA8TkTlVnQJinjDq7XaAWVSK+kOAnNmnBR1oNCah5KhVkTqviAgP65SOJBQSLa5Jk1JZzAEhAnJcNQmRWhksmmTon0WAecbCSCJFbARMEoAISyMkx4WhGulJUaxbWNQCsqSyYdWJJJ929cqFDZaYXipqyYo6yR0ZiB1qRF3O2RQKbJzjWPJn12RQmnsNQqn+4hCFeAksYodSqCygJFk2+7JlZJw0LBk/OLsggQVpbg/GfQEhKRpFAGz/fzp0lJy5KQTi0V2ej4IPgKHZRJ2wIjkjxU5OedEW1N1ie9RBMlGxpluRLhPkNcf4hXSkvt4sbGpDV5n3QTKVKJUiRQRzG7/shnmaaSlgJSLSSIlDpK/OsPQy7QEp3XwtrUk9LyyJPXnxGU0hK7DED0Poe4Psq+QMpLvZEYbTXE9fnuBVIiv+I8do7tUlJH8nF99HmBBiUbUWVUdEYW12eCF2CpBoNZClmc99fnVhdguuD0r4ykOGjXBzmlsMQqjTqaUonrs40LpESCheGpKGqtoim1wDVOTERRaExO/0oDRc9txZpTuUqEUUlI24tGhKik15yXoWivrTTESrXmGAuJUqmF+Zfyj/kj2IoGA4lYAcJC1JSMdnFizfESEsECWGgwfnYb5f+aA2ZKS0ioefz+yZpDH0CeBBQ96Ra0YrcImLdJGREeWMSaYxjkdQqljjdva85GYPIkgfFee815BShvE0cRqaFdkxE26z2wGA03Ft6Iz5OK338/3Z9vfB67h+PcDf5l/tvX74Z9vmh8/qOEvope7vWY7TDNbMNPdXDZ2wvZy1eJy5e9v9b8ft37W90Xrrw/nU6nPwYA88PJMN4xAAA=
    result.json.gz.sig: FxIXL4HW2lXXw63LeDApnvndm/gELh6cigmBRb0uZEuIwkkNdpvhGNjBXzVrEiTC09qBTBaa4MRHHXJ3kCqOAQ==
  kind: ConfigMap
  metadata:
    annotations:
      tracegate.dev/owner: canary
      tracegate.dev/result-of: 1382dc6775568cf95d52e1e8e5f2810d4e3b1a7a9091e6121716b3772a7509e1
    creationTimestamp: "2027-01-02T16:37:48Z"
    labels:
      app.kubernetes.io/component: worker
      app.kubernetes.io/managed-by: tracegate
      tracegate.dev/kind: ConfidenceCheck
    name: canary-e0b47e600f
    namespace: test-bhmh6
    ownerReferences:
    - apiVersion: tracegate.dev/v1alpha1
      controller: true
      kind: ConfidenceCheck
      name: canary
      uid: 64710b0d-2421-4f07-95d8-e94248680f9b
    resourceVersion: "292"
    uid: 8db6c272-8179-4678-bf48-b14ccdcdbac8
- apiVersion: v1
  binaryData:
    result.json.gz: H4sIAAAAAAAA/7SaTW/cNhCG/8qCQG9CMB/81K0tei166M3wQZa4XiG25Epap4Wx/72QbMfmJGmQYnSUKPIlOfMMyRGfzGOe5n4cTI2VacdhycNi6icznQdTG4wcfEd40zZHzKHrfMxsfWODs132PnrvUnu8wWNwR8yZ3ZGPsU1HisEmz6YyU57Pd1uTj3nq+nYxtfmjmeetqJlXZfPbMJ5vT39OTZvX9/d5npvbbGrz83HJ04EADstWeFhO+dCemqHNh+XULNvzkP9eDvNp/DQf5vE+L6d+uD0M+dOhnw/Ncrgf5+VAH4h/qg7N0B3cT1vB3d34KXcfTGW6/jbPy7x2cX5ohtnUJrA9prbtbpr2hpsczaUy+bHv8tDm9bvn3piaACoz57/Oa8FsaluZsW3P0/TyHNfydhyOr1WxMsP4mO+Wf943A5XJ89LfN0veHs4PD3n6ZTwPnanhAxBRCJfqRfX3nLu8FlQmb/O2TdLa3OeWY6zMx1/fy27dbKb2tNYkgMulMvdjl+/Weh9NTVU5pva8mPrY3M25Ms15Ge+bpTH11ZOZl2ZZR3b1ZPqhX/rmztTLdM6X6skcz8t5yqa+Mu2pmW6zuS7fTnnO0+MXr+dT//D8Lg/d/NxcZZq2zQ9LP9y+tH9dmdzdvkgfp/F+m4FllH3f2t6K8bmYV9NtXv3arW98v87BuFV7/f61w9+owM8V7JvANpTy6+vL9WWdz+lxffNkHsZ+WJ3t6s38KH3o+x6D7z0GS4/By6V6+5J+vPH/dseU0JEvNFhbI1hLodSw2hreRiBbaDhtDRcQYyo0vLoGJIelRtDWsC4xlX4V1TUwRC7tkbQ1ODK4UgPhx+n7johjh6EU+R+If0eEIlpXiqijzuCRYimizjpFH13pW6gOO/kUWdhEnXZyNqCwiTruZBFjGRpRnXeiBCg4UQeeMAKIkagTTxABqBAhdeIxxRi4FFEnHhM4KOM8qROPkaKIXaROPAYXxGpC6sSjTyhCPakTj57BlQGS1IlHF1gQT+rEoyNIYrrUiUcb5KJF6sSjJQelTVifeI7Su1ifeLbgShhZn3gGTEJEn3jyTqzxrE88MULpXaxPPKYo7K4PPPogMGF94JGjnC194BFBrFmsDzxEtqUHW33gwcXSga0+78Acy8hl9XkHhFDa3arzDilGX26IrDrvkHyw5bpo1XmHZAMKm6gDD4lCKDepVh14SJAE8FYdeIgJUYxEHXiIQXLi1IGH6AKVocupwwiRnNh1OX1OQvJBjETfhYNPXoxE37u2vGAh4vUNHwhc6cJe3/A+RZF89PqG90G6sNcPK95GLEO91yfeM0A5XWEHm4AVp/igbxMXYyqjcNCH0QVOZYAM+jZxjkRuO6pvicBx8iXxcQebECQxEn1OHLArdytRP0DaFKHcpkZ9w9tE4lia9GG064JSiuhv7qwnLqcr7WATG10ZVhBAX4WTWOQR9Pf1lkSERNCPXhZlsgBhBy8GK343of4fFODE4kcm6v94AI4szg+on68HDlYchVA/zQ3spfH1k8NrKBYZFtRPdwJbJ5KEqJ8lBOYQhFn0k2vADPIHmn5SCphYbPBRP88CjPIYgTukJxiCSBXiDqd6BhQbJHT6M0aJowgwOxxUKUZxkwF3OERSRLFHwh0OeBSsHIvXD/zkk/xBv8Ppi0QuD3c4fJGLVszXDgcjchL8qL8VIxtQrPk7HFrIYpRj2QEWlrkj3GGzT4xJuFjawfgUxMW1r9zfVFBZb2terrcOL1N/c176cb1VevX0edo+30Ws1husw+HLe4Nr7Xkx9Xbd8F21lyuJL/W+dqHxreb15XK5/DsAAp/UmuIrAAA=
    result.json.gz.sig: M0Tydpg5DIx1eokBFIwHVIyBbZATJUMrwWSvyv7++mQa9xSiHp62KpqtbS5StMajzbjFetu4t1dY+XYtKXpSAg==
  kind: ConfigMap
  metadata:
    annotations:
      tracegate.dev/owner: enough
      tracegate.dev/result-of: 18376d21bcaf1e7dd68e346a4754de6686659cfb1f75f1ee35f3f8c9f2874963
    creationTimestamp: "2027-01-02T16:37:46Z"
    labels:
      app.kubernetes.io/component: worker
      app.kubernetes.io/managed-by: tracegate
      tracegate.dev/kind: ConfidenceCheck
    name: enough-0e07d65c73
    namespace: test-bhmh6
    ownerReferences:
    - apiVersion: tracegate.dev/v1alpha1
      controller: true
      kind: ConfidenceCheck
      name: enough
      uid: 0e29be43-10a8-4437-b366-e4759e7afe46
    resourceVersion: "280"
    uid: 0f154414-7bb2-4a39-8539-393b5c950374
- apiVersion: v1
  binaryData:
    details.json.gz: H4sIAAAAAAAA/6RUy66bMBD9l1l14UZjGwgg9Req7m9ZOMSkVgnkguGqivzvlYESyEM3zWwQHvnMOWfGM2foddOauoKUM8jryurKQnqGuhi+jTmYClLYxyLSUutCJpyHO70BBntlFaQg1BbjAPMgKORWJAUwaHRvpqSOwV5bZcrW57P1CdK3M+R152kGyl436qAhxU0UhlsG7UnnpjC5sX+GYBRtfcZcleUg8tTofMqOGwy2EYOC+5uYYMLANp3+UbfGml63kIYMClW2yxBHHK991wc1xYSPDRcXQXRslirWUpNYRldS+SOVfBTIn9F2q0x+pkwulfHHonCq040MvC3RkzJClzFoP7Qeu3pSjTpqq5uh13nZteO/cAxM1avGqMr6M4O9aa2qcq/YscfI4Aopl0jcCM9fNPq901VufB/fztCrsvO/Z3jvdKchhQ+9AwZWtb9bSOFnhyjzbxzBMegqMyjCode3UG3LBfQLR8YRswWSP0LeIdUcl6QhA1XVR1XWnT95L74sjdl11tTV6EbZMeB9jH7YTPbP7GxxdnOVmkFv6lJNWcNZ8GxwAg6TsdCEayC6zLG1pNHfXUkXy3Oxnpd1adIMFp+JW7iaG/U/1jLHQO1a26jcRyFdWB2rXanjvT4IBgfl1yRuEJMgETLkMU8k59vAsRl2XSt5gXGBUcyRB8hlKGTCGezqrtp72skKg/aXajzubdyUMma4kWIbRwnDDfJIJjJjcKz7Se2QYWjiSTf5sNe/hvhcHsfu44OQiCfySyK/JPILIr8g8nMiPyfy0+hpaKJ2YumInSM+HOK7JY4NcWqJS+OFncWXO4eKf0H+iv+F6q3wLzRvjSfyv/B013gi/wuDu8YT+Wn0NDRRO7F0xM4RHw7x3RLHhji1xKXx9M7KXOac+zsAJ6XzjMcPAAA=
    result.json.gz: H4sIAAAAAAAA/+xXS4/bNhD+K8QABRKAMSjJelhBDm0eaNA0l6Q5ZNcHShrZbCTSJSlvFwv994K0Xl442U17bE7rFTmPb+abB+/giNoIJSEPKJRKWpQW8jvQnYQcWJQU62LNCqyzMAyrOF2zdVBgWfA4qMIi2NRVmJZFmCZVVHDEOMwilpRlkpZRXcRAQaPpGq/yiLoSpYUc3nDR+CNunGV4jzefhGq4FUq+bLgxQKFFY/gOIYc/pLCGqJrYPZLSHZO/OuzwxTXsDt01EGO57cyLa3jz89t3r19dA7HcfHEfngSMBoxtr4FwjSRiTk0UxeRJttokPz2lhO+4kMYSqSQSIb2NVkisSKN2z0mj1BcipFX+AP/m7aFB4y6ejFKiNGmEsQvnhCS8LPFgsSKiJsISYYhUuuXNCihUYofGGheRP1VhIIekKNYFy9IsCYKsCFKg/uSZVRW/hRx4VpXhpmKMr7M0zTj0FFohhdw5JbzZKS3svoUcfvsdKyUqF78D17xFi9pbKpvOnH6vewoGGyxdsJ2IRAQK3Fotis6igfwKfHyBgo8jbCnwwljNB5m789t3IHnrEjVKHXnTuZOQgosu5GzF2Cbu6XTzpHe+Gc03g5ClFArVycq5MiSQgtlz7a5esVUSxyllqyhMN5StWJCs3TlKI6w4CnsLOeu3PYXOEQfyiMWOa0dhBu9l1xaoPeN9qj8K737IwvQZC56x8GOQ5FGax+lnH2olhVXaSY4ao3gQnWj7wbnn/HfuUJB444n8UnWunoL5i8dwNyG/G6KWOy4DhROtXI14Lk85yCcuwxIZBS5VyxvVeaD9lkLNRYPVO6Wc1MnwK275AyAP3FrU0mmhINURG3u7QMwooLGi5daBpNAdDqh/cUk6YV6nPQUhj1wLLu2AOhqZhtXwJVxcOsWh5bbcL8Nwg8UC9HXHWFS+CJjz0XSHg9LWWfQUgFIdUfsmMX4Z7UFudYc9vWAAbfOVqC70e26d6d9kUfIo/RcAYMDuAzjRZDYQLHXXvDHoctmi1aL0NLngywFLUYvSMz5wFC950/ifB43lQPeAQh1AHvS+2kTFxxpeKsw2cfy9CmcWRrFTPlaCWRZKPBSugxywdUyhXJRFOPz7QE1cytVXK4Be0vONnAyK4rNKivtt31P4ggc/DA36P0qLnXA9s8rCBCPEOtoEQVyga+um3GPL3bVSNV0rL3bGklvcKX070/NeQ7zf9xwJGl5gA/nYGhwttUY3SK/gzdv3bz/8+voVbKe27sh/9Zh6ergkthQKbrAREs+BDZKjzNS2Rm+bsUIoaHVznt2roQKnbNIFiolUATtL5dWQwrkfXJQKvyHli5COfXWWiUfuOjuuqscWOiTJBeH2k/PDw3DOzwT3bnor87eQTSpP5RCfNHZ+fsW9wzWBv69qBrhUOJ14EPPJw4YGuI8VWUR1FokY6/1ArbjlkEPIU5atWble11Eabmr4b+N1WvQ+7pGMTZDMc4I8Cf3a9pTsVVORWmkSsdMmx2LifaSk6Kz/OtQG4bIiMZlK+nTNL4FWKVLjDbGKDA0R3fLWPvd7H+Fu8SM3wu4Jt6RBbizJnDHk5X4FPzav7928fmwW/4PN4tLwX87+wanzlfjbs/9fzeyegnuyOT2N2kG+fEiNT69LL6ox/h4YRBgmURRv6jTAsE7dg2zYoi8/E1bBOsySNIw2n2GeHkHf933/zwCyuOT/Yg8AAA==
    result.json.gz.sig: USS4ZFkfwcaTllQUwh7EoYIarB6C6N8lftLWUw3TcSyLvVkPjcv9I8RivbJQhvqoIrqk2+PCFcewnUhA4NxYAg==
  kind: ConfigMap
  metadata:
    annotations:
      tracegate.dev/owner: jobs
      tracegate.dev/result-of: 036b4b40bef8222d574041becba51d2b19fd27cb276d3baee528306cc67c3fb5
    creationTimestamp: "2027-01-02T16:37:55Z"
    labels:
      app.kubernetes.io/component: worker
      app.kubernetes.io/managed-by: tracegate
      tracegate.dev/kind: InvariantSet
    name: jobs-6abec3b532
    namespace: test-bhmh6
    ownerReferences:
    - apiVersion: tracegate.dev/v1alpha1
      controller: true
      kind: InvariantSet
      name: jobs
      uid: f7eb0f36-2a01-480d-9cd7-0da33c1d0a94
    resourceVersion: "319"
    uid: 7bf45ca6-b6aa-489b-8c4a-9e56ade46c01
- apiVersion: v1
  binaryData:
    result.json.gz: H4sIAAAAAAAA/2zPwU7EIBSF4VdpzpoYKFAoW1/AqHEP7WWs6ZQJt6OLSd/d4MTd7E/+L+eGb6q8lA1BCUxl22nbEW6o1w0Bk5RWjmYiY/vZq1Er48ekjXbOks3Ozn2Mg6VJZ5PkRNJblZ1POrvovO4hUImv6z1JkRuEl1rystIMgTMxxxMh4JXi3MVuj2mlruROS9vV8sNPEJiXE/HOLfJVEiNgSMkk6Z0flPJJORwCl3u2rXKp57gj4PntAwL8GS/NeG9xCDSd/x43AUFL+488bB/H8TsAYzISrSkBAAA=
    result.json.gz.sig: TK0AznsiIvpVFD6p1l+GZmGqd1F5v3b/uPrN6WJEyGgmbDOPAHrCEHLERYDOcfcMRsJgzQEtZt1WzhWphGAxBw==
  kind: ConfigMap
  metadata:
    annotations:
      tracegate.dev/owner: jobs
      tracegate.dev/result-of: c005094ce452d81931489b343775e5f75d2aa65ec3f4b0ce0851f78b3f7a7832
    creationTimestamp: "2027-01-02T16:37:36Z"
    labels:
      app.kubernetes.io/component: worker
      app.kubernetes.io/managed-by: tracegate
      tracegate.dev/kind: TraceLog
    name: jobs-bf2ac11943
    namespace: test-bhmh6
    ownerReferences:
    - apiVersion: tracegate.dev/v1alpha1
      controller: true
      kind: TraceLog
      name: jobs
      uid: 75e5ce2f-165d-4255-bb44-2b6b06d22bb5
    resourceVersion: "223"
    uid: 106322a0-08bc-4d7d-9926-5d6cafcde83c
- apiVersion: v1
  binaryData:
    set.json.gz: H4sIAAAAAAAA/4xVwW7jNhD9FWJOW4BrkJJl2Sp6aLstGmzbS4MeNs1hLI1sdinSJSkHgaF/L0hLlt1kuzlZombmzRvOez7BkZxX1kAlOdTWBDIBqhN4Sj/WqZ0yUEGzzlaUE7X5RspiSwvg4Os9dRjDaqv7znioHk5gsCOo4J+eegIONQbaWfcMVXA9DfwSENB/9sBha3vTxFQpuBTicXjkoHFLGirwAUMfg2rrHNUBqgf4+e73uz9++ekDPA4cPGmqAzUJ+QxZwRNtgY/1K/irFyKvv5MCBj7HUNBXMe9GbIjgW/SklaFbYmPmlMOn3qZudWwiUuTg7FPkc4Ij6p7i4wh3geFXLDj0RgUPlRRi4NdJZx5z/69mZf+TRVKkrO/vfr3JKTgcldUYIs655xbVhUEawvOfsY9EIzZfnW7aTCjzWSYuJZWN4yrOFXsXEYoh8rqQ/2+pmeB1wcuXRGL+8nWgke5bU66mOqfkQgxDXLAGA0IFGZZivRT1ctnmZbZpgYOjozor5wSm77bkkoY6Zai5V0kDmcjK90K+F9m9XFV5WRXlJxg4dOQ97mLE/Z7YtMNMmSM6hSZ49i5jtmX5N2xvdcNa61guRDoSBUs9crbtQzodtcHQNKxgaGyH2vb+HMbQEQvWspaeWLDsiFo1GIiFPXXfstgtQ6btjj2psGcYmCb0ga0jGGG9j0LvlFFmF8eDemedCvsOKvj4GzVWNVELB3TYUSDnY1Cte39+Xl4kmgYFHw1FT8AQnNr2gV4R1iMH3PrgsA7jcG+iX/jLJJeMww6jVYmFEJviFaOZIvM5UmaifOlAHPwe03Y8iMWqKEouFnlWbrhYCLlaxu9kvArqqMIzVCItyqiOPCrhgCGQi7uWczD2SDo8Xy2X4EA+qA4DpZf+cCD3Q2wi9iTkshw4XJbhR9tHS86nSVIznmRXQefRdBjqPVSzy33ZCcH3h4N1ISImilDbI7m0ldPJhDdb9wuAL9noTf00u5v6m3W+elP9VwgkP7gFiLdyDSCva7eofbK0joJT9XlDX/ZyoFq1qk43KqO6a9Q6PR4c1aPSJYdWQiWHW0e53Gwxrs5VUxq9Hy9Mjq/jIk/7+Ca2M8BF4NG8Hodh4KCt/RzraLuDCv62W/8+2AafgUOjduQDVIDrps42jRC4XJflGmGaUVIZ5JSt8rzYtKWkrC1L4GDo6cPofi99bCGX2XpVZvnmE8z/HnIYhn8HAEVks/1TCAAA
  kind: ConfigMap
  metadata:
    annotations:
      tracegate.dev/owner: jobs
    creationTimestamp: "2027-01-02T16:37:57Z"
    labels:
      app.kubernetes.io/component: worker
      app.kubernetes.io/managed-by: tracegate
      tracegate.dev/kind: InvariantSet
    name: jobs-set-00e83f520d
    namespace: test-bhmh6
    ownerReferences:
    - apiVersion: tracegate.dev/v1alpha1
      controller: true
      kind: InvariantSet
      name: jobs
      uid: f7eb0f36-2a01-480d-9cd7-0da33c1d0a94
    resourceVersion: "320"
    uid: 3f7f9c4a-e233-4e91-8c0e-43713720f6b1
- apiVersion: v1
  binaryData:
    result.json.gz: H4sIAAAAAAAA/2zPTU7DMBCG4atE39og/yRx4i0XQIDYT+JxCUrjynZBqMrdkVt11/WM3mfmgh9OeYkbnBKY41Z4K3AXpPMGh9aQ1FoGkq2eQhu0oo6ZyNrW9qPuZp597+VAk1XaD0oZL5UeVT/1Y5jJQyBxPq+3JFOuEF5TDMvKdXrknOnAcHhj8g01haaVmxgaY7omxd/8DAG/HDiXXCPfccpPJXr6gwMNftajl5LawdqBsAucbvG6G2I6UoHDy/snBPIXnar0UQkI1Bvy9e/qwBnT3amH7X3f/wcAQAyTjy8BAAA=
    result.json.gz.sig: Zc1rOHpd4YkbqDRDM+S3bztyC2zrDAOLURAR+nLnn3K8rRYdTZWpdhAM8Ay79GYTw8eiXP3f0t2XI8P0tW6hBQ==
  kind: ConfigMap
  metadata:
    annotations:
      tracegate.dev/owner: jobs-today
      tracegate.dev/result-of: 43a0220fa042bf4f21a5eeaa77476925cecd6d08ab712d8113d012916b69fcad
    creationTimestamp: "2027-01-02T16:37:38Z"
    labels:
      app.kubernetes.io/component: worker
      app.kubernetes.io/managed-by: tracegate
      tracegate.dev/kind: TraceLog
    name: jobs-today-cbbf1c3a2c
    namespace: test-bhmh6
    ownerReferences:
    - apiVersion: tracegate.dev/v1alpha1
      controller: true
      kind: TraceLog
      name: jobs-today
      uid: 7f4a2f94-1983-4893-bdb2-72d84bb603e3
    resourceVersion: "235"
    uid: 46e0e922-eb0a-4a6e-800b-b97f581edf61
- apiVersion: v1
  binaryData:
    details.json.gz: H4sIAAAAAAAA/7zNsQ6CMBgE4He5uTG1CkIfwrgbhx/6Q5oQatrCQvruBoLGuNvlhsvlvgUz+2DdCH0UaN0YeYzQC1y3pbe9HaGhiLqCVHmsZalOyhwgYCgSNGR1VqYxbaNkW5dVBwHPs91Pk4DhSHYI6190T+j7gtZNK7ORM3vqefOjn/jmgo125gAtBToawk+1jq7c094o+Z59lTKJD6JyIKccyDkHUuRAyhzIJQdS/Q95pJReAwDdzKt3oAMAAA==
    result.json.gz: H4sIAAAAAAAA/+xYS4/bNhD+K8QAARKAMWjJelhFD22KnIqgaIMcsusDRY1sYilSJSk7C0P/vSD9WqcONttsFmiwFxkiqfmG8/zGW1ijddJoqKYUhNEetYdqC3bQUEHNcNbMG1bMeMrmc5bkvGbTGZZtyZsiK5K2ZHVZF4yzJmVTTGZzlmfTRqSzos7TFChYdIOKItdoGyk8VPCWSxW3uAvI8A43H6RR3Euj3yjuHFDo0Dm+RKjgveUCHfEr7kltkd8Qv0JiB4Xk6hosOrRrvAYiHeFqw28daY1SZoMNqW/JNYgVt0u8hgXhuiEJ6YxFwi2SjBHTkoQx8jLJXryihC+51M4TbTQSqSNOJzU2RJnlT0QZc0Ok9iZu4Cfe9QpdOOg894OjxFiipPNkE3T1K7zdKyw14UJg77EhsiXSB2W1sR1XE6DQyCU674KRXM+1gwqKdNbOhWhqLuqUYwl0t/Xam4bfQgVpPqvbMuMlL0pMsjmMFDqppV4GMVwtjZV+1UEFvwzeAIVBywCRMBYsv5Y7r29BD12NNvo/3vW97ILVE5YUr9n0NUveT/MqLaos/RgxjJbe2AByV2L89OjEv1bcIlSMgsZN9OgbM4TAmp5W0EF1tYXamhvUUF3BQ3wJFK7BrWR/5vfeosDmwlkR0F+ell6Rn8kUFnSPvlcuPRopYxQO/g2qeQYU/Cw8SliMCwotlwqb3425cYdb/cY9v8d4Uq+5lVz7PWJJwaFC4bE5rYTIDqghCVWQpg3RuCG4Ru2JEWKwIUHc0PfG+r39xYprgcEr6LzsuA/mnzCWURj6Hu2vZtBNXErTfBzpUfjJKF805NEtj4d6cMjOhTt3PJrwBwbS9zTkOejuto8HebDi8bqPbsivT7FHgjxc6TxTv9Fii4d+EdqPt1LEkizMGm1sRdORwvpQ49ydEhjqhdvXvEmSURDnNS++/p8L3jhSuME+UgOH8cdYuZSheyectxlP8umc5UmaNKGjObHCjodjwqihC8bSg1Ljqd7dV+DOwvBwja8oURdi6W6RORP7gDJxnzoXE/2CLp+l6n9KtgtiD3t7qYtjF9mGuOxDMr9V3AdexT/F7hyCkU3YjN7/WFDopdYY+geFG202MXx3mJHHReMHt69kD4uRQs0dKqnxLAKuDs1+QcG0f+4U9HZACq2x6I1qYrZYswnabWHN1RAVBVgcQzVhLNyvvv0QdqG6CoEVMBvuOVTAylnS1I2oEybmednCt9GdEw1dIXHoA2UsI/t0ZGVUE1xvI4ncc0kf6SqNZDPwxF1n3tHX8K7xk99zPxJ4ZmSIbs8JuSedcZ6kkzR/MYEHULpnavFMLZ6pxY9HLe4wi3NawcbQlMNMGiQps4TqbEQ8jJWXZsVDbYgjIKRpgdO8zRI2T1kuGBzHmctz4KQs8iTP01nxEQ6TULjBaToM71vwpo+1Rpx40Om+FELl/8M46eU6FHkWRCn32VI49A6XfL8S8ygeu7PIRnoESZ4CJH0KkNldEDYpsq+xWPZvk02ze4CypwLKnwqoeCqg8vsChf8ZLP49oBby26aHE33KYrbsiVh19YBC/GUZl1no2fnFOI7jPwMAnyvSZm4UAAA=
    result.json.gz.sig: McSz7j10tpd40BKqBIyEgOiTLSq3C9Iv+8RbJOZgn2fkR3vaHNb3PBXsRSMelHK/4rH7mM0vQjI+lz8hHLtuCQ==
  kind: ConfigMap
  metadata:
    annotations:
      tracegate.dev/owner: spans
      tracegate.dev/result-of: b0e4d9d074a3099026ab014e8f8ad7572f80b8b70a0d301e2490651dc347b633
    creationTimestamp: "2027-01-02T16:37:51Z"
    labels:
      app.kubernetes.io/component: worker
      app.kubernetes.io/managed-by: tracegate
      tracegate.dev/kind: InvariantSet
    name: spans-6451cefd4c
    namespace: test-bhmh6
    ownerReferences:
    - apiVersion: tracegate.dev/v1alpha1
      controller: true
      kind: InvariantSet
      name: spans
      uid: 6a55daad-04e1-4e73-8806-42e1e3165fe4
    resourceVersion: "306"
    uid: 88a34648-ae5b-411b-9741-797f82e5b2fd
- apiVersion: v1
  binaryData:
    result.json.gz: H4sIAAAAAAAA/2xQy07DMBD8lWjOFrLj5uUrgjMCiQtCyI81REqTyuuWQ5V/R07aG6d9zc7M7hUXSjwuM4wS8Mucac4wV6TzDIPQdrG22mmtVE9Dc9BN02vfhKhaN8SGnO2cGlTdtF41vmut9C7qOHTK9dIeIJCIz9NOSZaLEF7SEseJAgSOxGy/CQavZENVS1nlZD1xtcSqlbKiC82ZHyAQxm/izIWJT3ZmGHT6EAfvg7PeaUs9VoHTTl5gcUlHm2Hw+PYOAf6xp6L0PNkMgTjSFDa6TRFmj19j8bXJwnzcks+14Cfi7U1p+WWYVkqxrzBMXYoNe5+EkfM4+/x0a+r7Bf/6Xtf1bwB6ANjNiwEAAA==
    result.json.gz.sig: cfaiu6ZV+SGUw7FAJ3plHYve4GD6SY2DnZtI8BTPZbRS7HJrYka4Uku8/h/TbLPTFkh7GcrdrgiDTcy94eRyDw==
  kind: ConfigMap
  metadata:
    annotations:
      tracegate.dev/owner: spans
      tracegate.dev/result-of: d67f2a3b33118e95435583c5df16b9f5eba7b191256c15c76a0cbf3f971b80a4
    creationTimestamp: "2027-01-02T16:37:40Z"
    labels:
      app.kubernetes.io/component: worker
      app.kubernetes.io/managed-by: tracegate
      tracegate.dev/kind: TraceLog
    name: spans-7796b91581
    namespace: test-bhmh6
    ownerReferences:
    - apiVersion: tracegate.dev/v1alpha1
      controller: true
      kind: TraceLog
      name: spans
      uid: 5a9ba9ca-9c85-4048-b0cd-827a19c390b7
    resourceVersion: "247"
    uid: 8308b64e-1f1a-41c3-a6b0-6d37cbf2284f
- apiVersion: v1
  binaryData:
    set.json.gz: H4sIAAAAAAAA/6xU24rbMBD9FTFQaEEbFHvjZAV96IV+QLv0oUkexvI4FitLRpKTLsH/XuSs011ILwt5sbHnfubMOcKefNDOgpxzUM5GshHkEQKNL+f1TluQkCHWC8yK+Z0osjyrZsAhqIZaTG7Kmb61AaTtjRk4BDKkIlUg10fwvSGQYB2zdGC0JxuZU6r3AQZ+Nm9ANeh3tAGmA0NzwMfAOk+KKqpY+cg24CmQ39MGnscp19v4dgOh0d0G3rH3bP4y7TnqWd7aGeMOU96p8Mu4C+28DDtVvNTLueSFdk5Rf5zxUi/TiJPtKeuWjw4hLSA02CWQvxiMwKHFn98a9Mm2FjNxy//92HLotLVpZ4LDg3UHC3L9VBP4NFNae6M72A4cSgxktKUXDFhD6d0DWdhycPXXU4PR98Shdp6iM9XINe8Oqbsj7NH0yWcNKaS3OgaQmRBpvvLxe7KCXCdipZoVRgQJYnWbVWWlykyou2JVjw3u9YnJR7B9W5If67TaUnWv24ROJrLljZjfiOx+Xsh8KRf5Dxg4tBQC7pLHfUMsUGSuZis2ossaZ6rEGM8yIZIhvaJHRYEztBWLDTHVoFXEYoNx/Lb0MzLrfIuGOUus9IQPgek4Lj6y1oXI8llevEmH1Gqr7S7BiGbnvI5NCxI+9NHBc0Q4aLtHr9HGT4kSIFe/T+33nydS/P3yOIS+65yPI9Y87dmqcZMUom4xEkgxE2LBoe868h9dbxM1ZiLPi+EZ5191t1ereunqrzjSueM/Hv809DWrXgDyouJcreSE4nncqwP5v2p39ZEmLK8y0fa1EUlSotdq1Gbl9uRHeZkPHPbaGYzaJa08TsctkqqiT11wUAZDeDpnMQwDB+PcQ8pk3A4khA5tuImuwkfgUOkdhQgS8uK2rFcLXOFyRdniDiZtGDUR8nxJ86JeZOIuF4USwMHS4fNJTi8I42y1LLKiyG+XP4BDjdpQBXI+DMOvAQCdd7bYNAgAAA==
  kind: ConfigMap
  metadata:
    annotations:
      tracegate.dev/owner: spans
    creationTimestamp: "2027-01-02T16:37:54Z"
    labels:
      app.kubernetes.io/component: worker
      app.kubernetes.io/managed-by: tracegate
      tracegate.dev/kind: InvariantSet
    name: spans-set-0a5be1f570
    namespace: test-bhmh6
    ownerReferences:
    - apiVersion: tracegate.dev/v1alpha1
      controller: true
      kind: InvariantSet
      name: spans
      uid: 6a55daad-04e1-4e73-8806-42e1e3165fe4
    resourceVersion: "307"
    uid: 8ed21b6e-95a7-40ec-9520-38d2bb1e00ea
- apiVersion: v1
  binaryData:
    result.json.gz: H4sIAAAAAAAA/2yQzWrDMBCEX8XMWS22Y9mWrqU9lxZ6KaXI0io1OFLQKikl+N2L7eSW0y77M9/sXnCmxGMM0JWAjSFTyNAXpFOABnXk+oYqqbyznXLWytYOZecH37YDeU+q6kzV+bqpjSKlmtYrO9R9PdDgbAuBRHyaNkkyvIDwmqIfJ3IQOBCz2RM03si4oi7LIidjiYvoCynLgs4UMj9CwI174syLEh9N4IccnfmDxq5tBt9L05uup1oqzALHDbEM+5gOJkPj6f0DAvxjjgvvZTIZAn6kya2iKxd6i9/j4m6FQ39ek695mZ+I12el+MvQUpZiW2HouiyvS7eOGzmPwebna3F3u+Ou73me/wcApnAh85EBAAA=
    result.json.gz.sig: /viw+2NJWRtEgzgqZZJq8i+H7MlTd+8RqnH1zpQ6haftmZbXxxAKlrzOaqZmuQO9hCKsLsq7OV4fMSlveL64DA==
  kind: ConfigMap
  metadata:
    annotations:
      tracegate.dev/owner: spans-today
      tracegate.dev/result-of: e7ed84e159fdc79dcc56cb07fbf66beffe917a17f242a9e9946f9cb282bebdc6
    creationTimestamp: "2027-01-02T16:37:42Z"
    labels:
      app.kubernetes.io/component: worker
      app.kubernetes.io/managed-by: tracegate
      tracegate.dev/kind: TraceLog
    name: spans-today-f1222e6004
    namespace: test-bhmh6
    ownerReferences:
    - apiVersion: tracegate.dev/v1alpha1
      controller: true
      kind: TraceLog
      name: spans-today
      uid: 3ce9a8e9-781c-4ec6-8532-d5630f0e6962
    resourceVersion: "258"
    uid: c595c572-831a-455e-9c29-74be41ad7827
- apiVersion: tracegate.dev/v1alpha1
  kind: TraceLog
  metadata:
    creationTimestamp: "2027-01-02T16:37:44Z"
    generation: 1
    name: absent
    namespace: test-bhmh6
    resourceVersion: "296"
    uid: 7b4874f7-72cc-42fa-acb3-d27b264b7045
  spec:
    format: Auto
    source:
      volume:
        claimName: data
        paths:
        - absent.csv
  status:
    conditions:
    - lastTransitionTime: "2027-01-02T16:37:45Z"
      message: No file matches "absent.csv" in volume data; put the data there, or
        correct spec.source.
      observedGeneration: 1
      reason: SourceNotFound
      status: "False"
      type: Ready
    - lastTransitionTime: "2027-01-02T16:37:44Z"
      message: No file matches "absent.csv" in volume data; put the data there, or
        correct spec.source.
      observedGeneration: 1
      reason: SourceNotFound
      status: Unknown
      type: Passed
    - lastTransitionTime: "2027-01-02T16:37:45Z"
      message: No file matches "absent.csv" in volume data; put the data there, or
        correct spec.source.
      observedGeneration: 1
      reason: SourceNotFound
      status: "True"
      type: Stalled
    message: No file matches "absent.csv" in volume data; put the data there, or correct
      spec.source.
    observedGeneration: 1
    reason: SourceNotFound
    run:
      configMap: absent-089c858e97
      failure: SourceNotFound
      failures: 1
      finishTime: "2027-01-02T16:37:45.867462Z"
      finished: 1
      id: 7a243ae302b3675fb8481fccea3a717a324bad5acfce00a4fa6576a936e5e415
      inputs: ee1838d9ab
      job: absent-089c858e97-2
      number: 2
      pendingSince: "2027-01-02T16:37:44.387258Z"
      phase: Running
      settings: 6c17894212
      startTime: "2027-01-02T16:37:50.868916Z"
    verdict: Pending
- apiVersion: tracegate.dev/v1alpha1
  kind: TraceLog
  metadata:
    creationTimestamp: "2027-01-02T16:37:34Z"
    generation: 1
    name: jobs
    namespace: test-bhmh6
    resourceVersion: "224"
    uid: 75e5ce2f-165d-4255-bb44-2b6b06d22bb5
  spec:
    format: Auto
    source:
      volume:
        claimName: data
        paths:
        - jobs.csv
  status:
    conditions:
    - lastTransitionTime: "2027-01-02T16:37:38Z"
      message: Read a table of 305 rows.
      observedGeneration: 1
      reason: Profiled
      status: "True"
      type: Ready
    digest: 6bb4b08786118b17
    files: 1
    format: CSV
    message: Read a table of 305 rows.
    observedGeneration: 1
    reason: Profiled
    rows: 305
    run:
      configMap: jobs-bf2ac11943
      digests:
        jobs: 6bb4b08786118b17
      finishTime: "2027-01-02T16:37:38.078316Z"
      finished: 1
      id: c005094ce452d81931489b343775e5f75d2aa65ec3f4b0ce0851f78b3f7a7832
      inputs: 4fd881a192
      job: jobs-bf2ac11943-1
      number: 1
      phase: Succeeded
      resultTime: "2027-01-02T16:37:35.853925Z"
      settings: 6c17894212
      startTime: "2027-01-02T16:37:35.853925Z"
    shape: Table
- apiVersion: tracegate.dev/v1alpha1
  kind: TraceLog
  metadata:
    creationTimestamp: "2027-01-02T16:37:38Z"
    generation: 1
    name: jobs-today
    namespace: test-bhmh6
    resourceVersion: "236"
    uid: 7f4a2f94-1983-4893-bdb2-72d84bb603e3
  spec:
    format: Auto
    source:
      volume:
        claimName: data
        paths:
        - jobs-today.csv
  status:
    conditions:
    - lastTransitionTime: "2027-01-02T16:37:39Z"
      message: Read a table of 335 rows.
      observedGeneration: 1
      reason: Profiled
      status: "True"
      type: Ready
    digest: a8dc29d00a48778a
    files: 1
    format: CSV
    message: Read a table of 335 rows.
    observedGeneration: 1
    reason: Profiled
    rows: 335
    run:
      configMap: jobs-today-cbbf1c3a2c
      digests:
        jobs-today: a8dc29d00a48778a
      finishTime: "2027-01-02T16:37:39.717538Z"
      finished: 1
      id: 43a0220fa042bf4f21a5eeaa77476925cecd6d08ab712d8113d012916b69fcad
      inputs: 819db31037
      job: jobs-today-cbbf1c3a2c-1
      number: 1
      phase: Succeeded
      resultTime: "2027-01-02T16:37:38.629348Z"
      settings: 6c17894212
      startTime: "2027-01-02T16:37:38.629348Z"
    shape: Table
- apiVersion: tracegate.dev/v1alpha1
  kind: TraceLog
  metadata:
    creationTimestamp: "2027-01-02T16:37:40Z"
    generation: 1
    name: spans
    namespace: test-bhmh6
    resourceVersion: "248"
    uid: 5a9ba9ca-9c85-4048-b0cd-827a19c390b7
  spec:
    format: Auto
    source:
      volume:
        claimName: data
        paths:
        - spans.csv
  status:
    conditions:
    - lastTransitionTime: "2027-01-02T16:37:41Z"
      message: Read 200 traces of 600 events.
      observedGeneration: 1
      reason: Profiled
      status: "True"
      type: Ready
    digest: 734f9ccdbacb3ae8
    distinctEvents: 3
    events: 600
    fields:
      event:
      - event
      trace: trace_id
    files: 1
    format: CSV
    message: Read 200 traces of 600 events.
    observedGeneration: 1
    reason: Profiled
    rows: 600
    run:
      configMap: spans-7796b91581
      digests:
        spans: 734f9ccdbacb3ae8
      finishTime: "2027-01-02T16:37:41.725179Z"
      finished: 1
      id: d67f2a3b33118e95435583c5df16b9f5eba7b191256c15c76a0cbf3f971b80a4
      inputs: a330f73e66
      job: spans-7796b91581-1
      number: 1
      phase: Succeeded
      resultTime: "2027-01-02T16:37:40.190593Z"
      settings: 6c17894212
      startTime: "2027-01-02T16:37:40.190593Z"
    shape: Flat
    traces: 200
- apiVersion: tracegate.dev/v1alpha1
  kind: TraceLog
  metadata:
    creationTimestamp: "2027-01-02T16:37:42Z"
    generation: 1
    name: spans-today
    namespace: test-bhmh6
    resourceVersion: "259"
    uid: 3ce9a8e9-781c-4ec6-8532-d5630f0e6962
  spec:
    format: Auto
    source:
      volume:
        claimName: data
        paths:
        - spans-today.csv
  status:
    conditions:
    - lastTransitionTime: "2027-01-02T16:37:43Z"
      message: Read 200 traces of 550 events.
      observedGeneration: 1
      reason: Profiled
      status: "True"
      type: Ready
    digest: 364bf85a8a78e259
    distinctEvents: 3
    events: 550
    fields:
      event:
      - event
      trace: trace_id
    files: 1
    format: CSV
    message: Read 200 traces of 550 events.
    observedGeneration: 1
    reason: Profiled
    rows: 550
    run:
      configMap: spans-today-f1222e6004
      digests:
        spans-today: 364bf85a8a78e259
      finishTime: "2027-01-02T16:37:43.714500Z"
      finished: 1
      id: e7ed84e159fdc79dcc56cb07fbf66beffe917a17f242a9e9946f9cb282bebdc6
      inputs: 611e3d7565
      job: spans-today-f1222e6004-1
      number: 1
      phase: Succeeded
      resultTime: "2027-01-02T16:37:42.382339Z"
      settings: 6c17894212
      startTime: "2027-01-02T16:37:42.382339Z"
    shape: Flat
    traces: 200
- apiVersion: tracegate.dev/v1alpha1
  kind: ConfidenceCheck
  metadata:
    creationTimestamp: "2027-01-02T16:37:48Z"
    generation: 1
    name: canary
    namespace: test-bhmh6
    resourceVersion: "293"
    uid: 64710b0d-2421-4f07-95d8-e94248680f9b
  spec:
    baseline:
      traceLogRef:
        name: spans
    k: 2
    maxNovelty: 0.05
    maxShift: 2
    maxSlowdown: 1.5
    minConfidence: 0.95
    minCoverage: 0.95
    minTraces: 10
    onDeadline: Hold
    rule: Novelty
    traceLogRef:
      name: spans-today
  status:
    baselineTraces: 200
    conditions:
    - lastTransitionTime: "2027-01-02T16:37:50Z"
      message: 'Unlike the baseline, the run skips "charge" before "ship" in 25% of
        the traces (baseline: 0%); see trace "t140", and add the event to spec.allow
        if the change is intended.'
      observedGeneration: 1
      reason: NewBehavior
      status: "False"
      type: Ready
    - lastTransitionTime: "2027-01-02T16:37:50Z"
      message: 'Unlike the baseline, the run skips "charge" before "ship" in 25% of
        the traces (baseline: 0%); see trace "t140", and add the event to spec.allow
        if the change is intended.'
      observedGeneration: 1
      reason: NewBehavior
      status: "False"
      type: Passed
    - lastTransitionTime: "2027-01-02T16:37:50Z"
      message: 'Unlike the baseline, the run skips "charge" before "ship" in 25% of
        the traces (baseline: 0%); see trace "t140", and add the event to spec.allow
        if the change is intended.'
      observedGeneration: 1
      reason: NewBehavior
      status: "True"
      type: Stalled
    confidence: 1
    enoughAfter:
      kConfidence: 10
      novelty: 88
      searched: 200
    findings:
    - baselineShare: 0
      event: charge
      examples:
      - t140
      - t0
      - t88
      message: 'the run skips "charge" before "ship" in 25% of the traces (baseline:
        0%)'
      related: 2
      sequence:
      - reserve
      - ship
      severity: Proven
      share: 0.25
      type: New
    message: 'Unlike the baseline, the run skips "charge" before "ship" in 25% of
      the traces (baseline: 0%); see trace "t140", and add the event to spec.allow
      if the change is intended.'
    novelty:
      estimate: 0.25
      traces: 50
      upperBound: 0.348536
    observedGeneration: 1
    occurrences: 750
    reason: NewBehavior
    run:
      configMap: canary-e0b47e600f
      digests:
        spans: 734f9ccdbacb3ae8
        spans-today: 364bf85a8a78e259
      finishTime: "2027-01-02T16:37:50.117532Z"
      finished: 1
      id: 1382dc6775568cf95d52e1e8e5f2810d4e3b1a7a9091e6121716b3772a7509e1
      inputs: a2d418e225
      job: canary-e0b47e600f-1
      logs:
        spans:
          digest: 734f9ccdbacb3ae8
          run: 1
        spans-today:
          digest: 364bf85a8a78e259
          run: 1
      number: 1
      phase: Succeeded
      resultTime: "2027-01-02T16:37:48.179257Z"
      settings: 6c17894212
      startTime: "2027-01-02T16:37:48.179257Z"
    sequences: 5
    traces: 200
    verdict: Fail
- apiVersion: tracegate.dev/v1alpha1
  kind: ConfidenceCheck
  metadata:
    creationTimestamp: "2027-01-02T16:37:46Z"
    generation: 1
    name: enough
    namespace: test-bhmh6
    resourceVersion: "281"
    uid: 0e29be43-10a8-4437-b366-e4759e7afe46
  spec:
    k: 2
    maxNovelty: 0.05
    maxShift: 2
    maxSlowdown: 1.5
    minConfidence: 0.95
    minCoverage: 0.95
    minTraces: 10
    onDeadline: Hold
    rule: Novelty
    traceLogRef:
      name: spans
  status:
    conditions:
    - lastTransitionTime: "2027-01-02T16:37:47Z"
      message: After 200 traces the chance that the next shows something new is at
        most 2.23%, and 5% is allowed.
      observedGeneration: 1
      reason: EnoughTraces
      status: "True"
      type: Ready
    - lastTransitionTime: "2027-01-02T16:37:47Z"
      message: After 200 traces the chance that the next shows something new is at
        most 2.23%, and 5% is allowed.
      observedGeneration: 1
      reason: EnoughTraces
      status: "True"
      type: Passed
    confidence: 1
    enoughAfter:
      kConfidence: 10
      novelty: 88
      searched: 200
    message: After 200 traces the chance that the next shows something new is at most
      2.23%, and 5% is allowed.
    novelty:
      estimate: 0
      traces: 0
      upperBound: 0.022277
    observedGeneration: 1
    occurrences: 800
    reason: EnoughTraces
    run:
      configMap: enough-0e07d65c73
      digests:
        spans: 734f9ccdbacb3ae8
      finishTime: "2027-01-02T16:37:47.612303Z"
      finished: 1
      id: 18376d21bcaf1e7dd68e346a4754de6686659cfb1f75f1ee35f3f8c9f2874963
      inputs: b6c2177828
      job: enough-0e07d65c73-1
      logs:
        spans:
          digest: 734f9ccdbacb3ae8
          run: 1
      number: 1
      phase: Succeeded
      resultTime: "2027-01-02T16:37:46.369768Z"
      settings: 6c17894212
      startTime: "2027-01-02T16:37:46.369768Z"
    sequences: 4
    traces: 200
    tracesNeeded: 0
    verdict: Pass
- apiVersion: tracegate.dev/v1alpha1
  kind: InvariantSet
  metadata:
    annotations:
      tracegate.dev/mined: d826e3eef39115be.
    creationTimestamp: "2027-01-02T16:37:55Z"
    generation: 1
    name: jobs
    namespace: test-bhmh6
    resourceVersion: "325"
    uid: f7eb0f36-2a01-480d-9cd7-0da33c1d0a94
  spec:
    algorithm: Auto
    attributes:
    - name: queue
    - bounds:
      - 10
      - 100
      name: tasks
    label:
      correct:
      - FINISHED
      field: status
    monitor:
      consecutive: 1
      interval: 10m
      tolerance: 0.01
      traceLogRef:
        name: jobs-today
    traceLogRef:
      name: jobs
    update: Frozen
  status:
    abstraction:
      attributes:
      - gain: 0.0095
        name: queue
        values: 2
      - bounds:
        - 10
        - 100
        gain: 0.1207
        name: tasks
        sensitivity: 0
        shares:
        - 0.6557
        - 0.3279
        - 0.0164
        values: 3
    algorithm: KMedoids
    attributes:
    - queue
    - tasks
    conditions:
    - lastTransitionTime: "2027-01-02T16:37:57Z"
      message: Units of the class queue="gpu" status="FAILED" tasks="(10,100]" are
        30 of 335 (8.96%), against none in the mined log; look into the examples in
        status, or list the class in accepted if it is normal.
      observedGeneration: 1
      reason: NewViolationClass
      status: "True"
      type: Ready
    - lastTransitionTime: "2027-01-02T16:37:57Z"
      message: Units of the class queue="gpu" status="FAILED" tasks="(10,100]" are
        30 of 335 (8.96%), against none in the mined log; look into the examples in
        status, or list the class in accepted if it is normal.
      observedGeneration: 1
      reason: NewViolationClass
      status: "False"
      type: Passed
    invariantCount: 3
    invariants:
    - coverage: 0.6557
      match:
        queue: web
        tasks: <=10
      selected: true
      support: 0.6557
    - coverage: 0.9836
      match:
        queue: etl
        tasks: (10,100]
      selected: true
      support: 0.3279
    - coverage: 1
      match:
        queue: web
        tasks: '>100'
      selected: false
      support: 0.0164
    message: Units of the class queue="gpu" status="FAILED" tasks="(10,100]" are 30
      of 335 (8.96%), against none in the mined log; look into the examples in status,
      or list the class in accepted if it is normal.
    metrics:
      coverage: 0.9836
      f1: 1
      precision: 1
      recall: 1
      specificity: 1
    monitor:
      failedLooks: 1
      minedViolationShare: 0.0164
      newClassCount: 1
      newClasses:
      - anomalous: 30
        units: 30
        values:
          queue: gpu
          status: FAILED
          tasks: (10,100]
      newDataTime: "2027-01-02T16:37:57Z"
      units: 335
    novelty:
      estimate: 0
      units: 0
      upperBound: 0.0147
    observedGeneration: 1
    parameters:
      clusters: 4
    patterns: 3
    reason: NewViolationClass
    revision:
      minedTime: "2027-01-02T16:37:57Z"
      number: 1
    run:
      configMap: jobs-6abec3b532
      digests:
        jobs: 6bb4b08786118b17
        jobs-today: a8dc29d00a48778a
      finishTime: "2027-01-02T16:37:57.396558Z"
      finished: 1
      id: 036b4b40bef8222d574041becba51d2b19fd27cb276d3baee528306cc67c3fb5
      inputs: c893d965f1
      job: jobs-6abec3b532-1
      logs:
        jobs:
          digest: 6bb4b08786118b17
          run: 1
        jobs-today:
          digest: a8dc29d00a48778a
          run: 1
      mined: d826e3eef39115be.
      number: 1
      phase: Succeeded
      resultTime: "2027-01-02T16:37:55.601479Z"
      setConfigMap: jobs-set-00e83f520d
      settings: 6c17894212
      startTime: "2027-01-02T16:37:55.601479Z"
    selectedCount: 2
    selection: Knee
    units: 305
    validation:
      coverage: 0.8955
      f1: 1
      precision: 1
      recall: 1
      specificity: 1
      units: 335
    verdict: Fail
    violations:
      classCount: 2
      classes:
      - anomalous: 30
        units: 30
        values:
          queue: gpu
          tasks: (10,100]
      - anomalous: 5
        units: 5
        values:
          queue: web
          tasks: '>100'
      share: 0.1045
      units: 35
- apiVersion: tracegate.dev/v1alpha1
  kind: InvariantSet
  metadata:
    annotations:
      tracegate.dev/mined: 2aaf5a261906232d.
    creationTimestamp: "2027-01-02T16:37:51Z"
    generation: 1
    name: spans
    namespace: test-bhmh6
    resourceVersion: "311"
    uid: 6a55daad-04e1-4e73-8806-42e1e3165fe4
  spec:
    algorithm: Auto
    monitor:
      consecutive: 1
      interval: 10m
      tolerance: 0.01
      traceLogRef:
        name: spans-today
    traceLogRef:
      name: spans
    update: Frozen
  status:
    algorithm: Auto
    chance:
      estimate: 0.005
      upperBound: 0.0336
    conditions:
    - lastTransitionTime: "2027-01-02T16:37:54Z"
      message: Traces that break the rule ["reserve" is always followed by "charge"]
        and 2 more are 50 of 200 (25%), against none in the mined log; look into the
        examples in status, or list what they break in accepted if it is normal.
      observedGeneration: 1
      reason: NewViolationClass
      status: "True"
      type: Ready
    - lastTransitionTime: "2027-01-02T16:37:54Z"
      message: Traces that break the rule ["reserve" is always followed by "charge"]
        and 2 more are 50 of 200 (25%), against none in the mined log; look into the
        examples in status, or list what they break in accepted if it is normal.
      observedGeneration: 1
      reason: NewViolationClass
      status: "False"
      type: Passed
    invariantCount: 8
    message: Traces that break the rule ["reserve" is always followed by "charge"]
      and 2 more are 50 of 200 (25%), against none in the mined log; look into the
      examples in status, or list what they break in accepted if it is normal.
    metrics:
      coverage: 1
    monitor:
      failedLooks: 1
      minedViolationShare: 0
      newClassCount: 1
      newClasses:
      - broken:
        - '"reserve" is always followed by "charge"'
        - '"ship" is always preceded by "charge"'
        - count("charge") = 1
        brokenCount: 3
        examples:
        - t0
        - t4
        - t8
        units: 50
      newDataTime: "2027-01-02T16:37:53Z"
      units: 200
    observedGeneration: 1
    reason: NewViolationClass
    revision:
      minedTime: "2027-01-02T16:37:53Z"
      number: 1
    rules:
    - chance:
        estimate: 0.005
        upperBound: 0.0336
      rule: no new event occurs
      support: 200
    - chance:
        estimate: 0.005
        upperBound: 0.0336
      rule: '"charge" is always preceded by "reserve"'
      support: 200
    - chance:
        estimate: 0.005
        upperBound: 0.0336
      rule: count("ship") = 1
      support: 200
    - chance:
        estimate: 0.005
        upperBound: 0.0336
      rule: '"reserve" is always followed by "charge"'
      support: 200
    - chance:
        estimate: 0.005
        upperBound: 0.0336
      rule: '"charge" is always followed by "ship"'
      support: 200
    - chance:
        estimate: 0.005
        upperBound: 0.0336
      rule: count("reserve") = 1
      support: 200
    - chance:
        estimate: 0.005
        upperBound: 0.0336
      rule: '"ship" is always preceded by "charge"'
      support: 200
    - chance:
        estimate: 0.005
        upperBound: 0.0336
      rule: count("charge") = 1
      support: 200
    run:
      configMap: spans-6451cefd4c
      digests:
        spans: 734f9ccdbacb3ae8
        spans-today: 364bf85a8a78e259
      finishTime: "2027-01-02T16:37:54.113465Z"
      finished: 1
      id: b0e4d9d074a3099026ab014e8f8ad7572f80b8b70a0d301e2490651dc347b633
      inputs: fa02ba7735
      job: spans-6451cefd4c-1
      logs:
        spans:
          digest: 734f9ccdbacb3ae8
          run: 1
        spans-today:
          digest: 364bf85a8a78e259
          run: 1
      mined: 2aaf5a261906232d.
      number: 1
      phase: Succeeded
      resultTime: "2027-01-02T16:37:51.622811Z"
      setConfigMap: spans-set-0a5be1f570
      settings: 6c17894212
      startTime: "2027-01-02T16:37:51.622811Z"
    selectedCount: 8
    units: 200
    verdict: Fail
    violations:
      classCount: 1
      classes:
      - broken:
        - '"reserve" is always followed by "charge"'
        - '"ship" is always preceded by "charge"'
        - count("charge") = 1
        brokenCount: 3
        examples:
        - t0
        - t4
        - t8
        units: 50
      share: 0.25
      units: 50
kind: List
