package controller

import (
	"context"
	"crypto/rand"
	"encoding/hex"
	"maps"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	api "plimsoll.dev/baseline/api/v1alpha1"
	"plimsoll.dev/baseline/internal/rules"
)

// replacementTime lets a user delete and create a Secret before a generated password locks its clients out.
const replacementTime = 30 * time.Second

// neverPrune keeps GitOps tools from deleting a Secret that has no owner.
var neverPrune = map[string]string{
	"argocd.argoproj.io/compare-options": "IgnoreExtraneous",
	"argocd.argoproj.io/sync-options":    "Prune=false,Delete=false",
	"kustomize.toolkit.fluxcd.io/prune":  "disabled",
}

type login struct{ name, host, password string }

func randomHex(bytes int) string {
	random := make([]byte, bytes)
	rand.Read(random)
	return hex.EncodeToString(random)
}

func secretText(secret *corev1.Secret, key string) (string, error) {
	value, ok := secret.Data[key]
	if !ok {
		return "", invalidSecret(secret.Name, "has no key %s; add it", key)
	}
	if !utf8.Valid(value) {
		return "", invalidSecret(secret.Name, "has a %s that is not UTF-8 text; replace it", key)
	}
	return string(value), nil
}

// ownSecret is nil if the cache has none of that name.
func (p *pass) ownSecret(ctx context.Context, name string) (*corev1.Secret, error) {
	secret := &corev1.Secret{}
	if err := p.Get(ctx, p.key(name), secret); err != nil {
		return nil, client.IgnoreNotFound(err)
	}
	if !p.owns(secret) {
		return nil, nameTaken("Secret", name)
	}
	return secret, nil
}

func (p *pass) logins(ctx context.Context) ([]login, error) {
	if len(p.spec.Users()) == 0 {
		root, err := p.generatedLogin(ctx)
		return []login{root}, err
	}
	var logins []login
	read := map[string]*corev1.Secret{}
	for _, user := range p.spec.Users() {
		name, host := api.SplitUser(user.User)
		if user.Password != nil {
			logins = append(logins, login{name, host, *user.Password})
			continue
		}
		source := user.PasswordFrom
		if source == nil {
			return nil, &setback{failure: rejected, reason: "InvalidSpec", message: "a user has no password; add passwordFrom, or a password"}
		}
		if read[source.Name] == nil {
			secret, err := p.namedSecret(ctx, source.Name)
			if err != nil {
				return nil, err
			}
			read[source.Name] = secret
		}
		password, err := secretText(read[source.Name], source.SecretKey())
		if err != nil {
			return nil, err
		}
		if fault := rules.PasswordFault(name, password); fault != "" {
			return nil, invalidSecret(source.Name, "has a %s that %s; replace it", source.SecretKey(), fault)
		}
		logins = append(logins, login{name, host, password})
	}
	return logins, nil
}

func (p *pass) namedSecret(ctx context.Context, name string) (*corev1.Secret, error) {
	secret := &corev1.Secret{}
	err := p.Get(ctx, p.key(name), secret)
	if apierrors.IsNotFound(err) && p.OtherSecrets != nil {
		err = p.APIReader.Get(ctx, p.key(name), secret)
	}
	if apierrors.IsNotFound(err) {
		return nil, waitingFor("SecretMissing", "waiting for Secret %s to be created", name)
	}
	return secret, err
}

func (p *pass) generatedLogin(ctx context.Context) (login, error) {
	name := api.CredentialsSecretName(p.node.Name)
	secret, err := p.ownSecret(ctx, name)
	if secret == nil && err == nil {
		secret, err = p.generateCredentials(ctx, name)
	}
	if err != nil {
		return login{}, err
	}
	p.missingSince.Delete(p.key(p.node.Name))
	p.list("v1", "Secret", name)
	user, err := secretText(secret, "username")
	if err != nil {
		return login{}, err
	}
	if user == "" || strings.Contains(user, ":") || strings.ContainsFunc(user, unicode.IsControl) {
		return login{}, invalidSecret(name, "has a username that is empty, or holds a colon or a line break; replace it")
	}
	password, err := secretText(secret, "password")
	if err != nil {
		return login{}, err
	}
	user, host := api.SplitUser(user)
	if fault := rules.PasswordFault(user, password); fault != "" {
		return login{}, invalidSecret(name, "has a password that %s; replace it", fault)
	}
	return login{user, host, password}, nil
}

// generateCredentials creates a Secret that has no owner reference, so that it outlives the object.
func (p *pass) generateCredentials(ctx context.Context, name string) (*corev1.Secret, error) {
	if isInUse := p.Get(ctx, p.key(p.node.Name), &appsv1.Deployment{}, client.UnsafeDisableDeepCopy) == nil; isInUse {
		since, _ := p.missingSince.LoadOrStore(p.key(p.node.Name), time.Now())
		if left := replacementTime - time.Since(since.(time.Time)); left > 0 {
			p.wakeAfter = min(p.wakeAfter, left)
			return nil, waitingFor("SecretMissing", "Secret %s is gone; unless it is back within 30 s, a new password is generated", name)
		}
	}
	if p.isSuspended {
		return nil, waitingFor("Suspended", "suspended, so Secret %s is not generated", name)
	}
	secret := &corev1.Secret{Data: map[string][]byte{"username": []byte("root"), "password": []byte(randomHex(24))}}
	secret.Namespace, secret.Name = p.node.Namespace, name
	p.label(secret)
	secret.Labels[retainedLabel] = "true"
	maps.Copy(secret.Annotations, neverPrune)
	if err := p.Create(ctx, secret); err != nil {
		return nil, failedWrite("create Secret "+name, p.explainClash(ctx, err, "Secret", secret))
	}
	if p.node.Status.AcceptedSpec != "" {
		p.event(ctx, true, "SecretCreated", "Secret "+name+" was absent, and has been created")
	}
	return secret, nil
}
